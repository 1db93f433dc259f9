import FobAccounts
import FobAuth0
import FobAuth0Storage
import FobCommandLine
import FobCommands
import FobLinux
import FobSession
import FobTerminal
import FobText
import FobVault

extension Failure.Code {
    static let notLoggedIn = Failure.Code("notLoggedIn")
}

extension Context {
    private static let defaultCallbackPort: UInt16 = 8917

    /// The login that --domain names, or the only one, or the one that the user chooses.
    func savedLogin(in vault: Vault) throws -> SavedLogin {
        // Making a tenant puts the domain in its normal form. The client ID plays no part in that.
        let domain = try arguments[.domain].map { try Tenant(domain: $0, clientID: "any").domain }
        let logins = try vault.records().savedLogins.filter { domain == nil || $0.tenant.domain == domain }
        guard !logins.isEmpty else {
            throw Failure(
                domain == nil ? "You are not logged in." : "You are not logged in to that tenant.",
                code: .notLoggedIn, remedy: Auth0Remedy.logIn)
        }
        let index = try session.choose(
            among: logins.map(\.label), ambiguity: "You are logged in to several tenants.",
            noneChosen: "No tenant was chosen.", remedy: CommandLineAdvice("Name one with --domain:"))
        return logins[index]
    }

    /// The browser on this computer if there is one, and otherwise the device flow. The options override that.
    func loginRoute() throws -> Login.Route {
        try arguments.requireAtMostOne(of: .deviceFlow, .browserFlow)
        let browser = LocalBrowser(environment)
        let usesBrowser = arguments.has(.browserFlow) || (browser.isAvailable && !arguments.has(.deviceFlow))

        var route: Login.Route
        if usesBrowser {
            let port = try number(.port, in: 0...65_535).map { UInt16($0) } ?? Self.defaultCallbackPort
            route = .browser(port: port) { [console] (url: String) in
                console.inform("Log in with your browser. If none opens, go to:", StyledLine(url, .bold))
                browser.open(url)
            }
        } else {
            route = .device { [console] (url: String, code: String) in
                console.inform(
                    "To log in, open this on any device, and check that it shows the code \(code):",
                    StyledLine(url, .bold))
            }
        }
        // A script does not expect a logout to start a browser.
        let isInteractive = !arguments.has(.json) && session.prompter != nil
        route.openLogoutPage = { [console] url in
            guard isInteractive, browser.isAvailable else {
                console.inform("To log your browser out too, go to:", StyledLine(url, .bold))
                return
            }
            console.inform(
                "This page logs your browser out too. If it does not open, go to:", StyledLine(url, .bold))
            browser.open(url)
        }
        return route
    }
}

/// The program that `BROWSER` names, or else the desktop's default browser.
private struct LocalBrowser {
    private let program: String?
    private let hasDesktop: Bool

    init(_ environment: Environment) {
        program = environment["BROWSER"]
        hasDesktop = environment.desktopSessionID != nil
    }

    var isAvailable: Bool { program != nil || hasDesktop }

    /// A failure is ignored, because the URL has also been printed.
    func open(_ url: String) {
        if let program {
            try? Subprocess(program, url).detach(input: "")
        } else if hasDesktop {
            try? URLOpener.open(url)
        }
    }
}
