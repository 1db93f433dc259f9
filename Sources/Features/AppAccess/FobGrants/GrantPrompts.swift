import FobBroker
import FobLinux
import FobPrompts
import FobText

/// The prompts that ask the user about an app's request for a code.
struct GrantPrompts {
    let request: FetchCodeRequest

    func facts(handler: URLOpener.Handler? = nil) -> [ConsentRequest.Fact] {
        [
            ConsentRequest.Fact("App name (unverified)", request.app),
            request.detail?.nonBlank.map { ConsentRequest.Fact("Details (unverified)", $0) },
            ConsentRequest.Fact("Codes go to", Self.shortened(request.success)),
            handler.map { ConsentRequest.Fact("Opened by", $0.name) },
            request.cancel.map { ConsentRequest.Fact("Canceling opens", Self.shortened($0)) },
        ].compactMap(\.self)
    }

    func approval(handler: URLOpener.Handler?, options: [String]) -> ConsentRequest {
        var text = "The app will get the chosen account's codes whenever it asks. Fob cannot verify its name."
        if request.success.isRemote { text += " The codes will leave this computer." }
        return ConsentRequest(
            "Share Codes with an App?", text, facts: facts(handler: handler), confirmLabel: "Allow",
            options: options.map { ConsentRequest.Option($0) })
    }

    /// The prompt for when another app has taken over the callback's scheme.
    func handlerChange(to handler: URLOpener.Handler, of grant: Grant) -> ConsentRequest {
        ConsentRequest(
            "Send Codes to Another App?",
            "The reply would open an app that you have not approved for these codes.",
            facts: facts(handler: handler) + [
                ConsentRequest.Fact("Desktop entry and program", handler.identity),
                ConsentRequest.Fact("Account", grant.accountLabel),
            ], confirmLabel: "Allow")
    }

    /// Shortens only the path. The host is always shown whole, because its end says who owns it.
    private static func shortened(_ callback: CallbackURL) -> String {
        let limit = callback.url.origin.count + 60
        return callback.destination.count > limit
            ? callback.destination.prefix(limit) + "…" : callback.destination
    }
}
