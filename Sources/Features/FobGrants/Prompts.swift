import FobBroker
import FobSession
import FobSupport

/// What the user is asked about a request.
struct Prompts {
    let request: FetchCodeRequest

    func facts(handler: Launcher.Handler? = nil) -> [Consent.Fact] {
        [
            Consent.Fact("It calls itself", request.app),
            request.detail?.nonBlank.map { Consent.Fact("It adds", $0) },
            Consent.Fact("Codes go to", Self.shortened(request.success.destination)),
            handler.map { Consent.Fact("Which opens", $0.name) },
        ].compactMap(\.self)
    }

    func approval(handler: Launcher.Handler?, options: [String]) -> Consent {
        let text =
            "It will get the codes of the account that you choose, whenever it asks. Fob cannot check its name."
        let warning = request.success.leavesThisMachine ? " The codes will leave this computer." : ""
        return Consent(
            "Lend Codes to an App?", text + warning, facts: facts(handler: handler), verb: "Allow",
            options: options)
    }

    func change(to handler: Launcher.Handler, of grant: Grant) -> Consent {
        Consent(
            "Send Codes to Another App?", "The reply would open an app that you have not approved for it.",
            facts: facts(handler: handler) + [Consent.Fact("Account", grant.accountLabel)], verb: "Allow")
    }

    /// A long path must not push the buttons off the screen. No host is as long as this.
    private static func shortened(_ destination: String) -> String {
        destination.count > 300 ? destination.prefix(300) + "…" : destination
    }
}
