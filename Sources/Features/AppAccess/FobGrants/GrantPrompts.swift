import FobBroker
import FobLinux
import FobPrompts
import FobText

/// What the user is asked about a request.
struct GrantPrompts {
    let request: FetchCodeRequest

    func facts(handler: URLOpener.Handler? = nil) -> [ConsentRequest.Fact] {
        [
            ConsentRequest.Fact("It calls itself", request.app),
            request.detail?.nonBlank.map { ConsentRequest.Fact("It gives as detail", $0) },
            ConsentRequest.Fact("Codes go to", Self.shortened(request.success)),
            handler.map { ConsentRequest.Fact("Which opens", $0.name) },
            request.cancel.map { ConsentRequest.Fact("Refusing opens", Self.shortened($0)) },
        ].compactMap(\.self)
    }

    func approval(handler: URLOpener.Handler?, options: [String]) -> ConsentRequest {
        let text =
            "It will get the chosen account's codes whenever it asks. Its name is only a claim."
        let warning = request.success.isRemote ? " The codes will leave this computer." : ""
        return ConsentRequest(
            "Lend Codes to an App?", text + warning, facts: facts(handler: handler), confirmLabel: "Allow",
            options: options)
    }

    func change(to handler: URLOpener.Handler, of grant: Grant) -> ConsentRequest {
        ConsentRequest(
            "Send Codes to Another App?", "The reply would open an app that you have not approved for it.",
            facts: facts(handler: handler) + [
                ConsentRequest.Fact("Its desktop entry and program", handler.identity),
                ConsentRequest.Fact("Account", grant.accountLabel),
            ], confirmLabel: "Allow")
    }

    /// Only the path is cut short, since it is the end of a host that says whose it is.
    private static func shortened(_ callback: CallbackURL) -> String {
        let limit = callback.url.origin.count + 60
        return callback.destination.count > limit
            ? callback.destination.prefix(limit) + "…" : callback.destination
    }
}
