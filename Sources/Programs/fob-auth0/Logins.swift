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

func listLogins(_ context: Context) throws {
    let logins = try context.session.unlock().records().savedLogins
    try context.printResult(logins.map { StyledLine($0.label) }, json: logins.map(\.json).json)
    if logins.isEmpty {
        context.console.inform(
            "You are logged in nowhere. Run 'fob auth0 login', or try 'fob auth0 sandbox'.")
    }
}

func logIn(_ context: Context) throws {
    let (vault, route, authorities) = try (
        // With --json a new vault's recovery code would wait for the login, which may never end.
        context.arguments.has(.json) ? context.session.unlock() : context.unlockOrCreate(), context.route(),
        context.path(.caFile)
    )
    let tenant: Tenant
    if let domain = context.arguments[.domain], let clientID = context.arguments[.clientID] {
        tenant = try blockingWait {
            try await Tenant.find(domain: domain, clientID: clientID, authorities: authorities)
        }
    } else if context.arguments[.clientID] == nil, let known = try? context.login(in: vault) {
        tenant = known.tenant
    } else {
        throw Failure.usage("Give the tenant's --domain and --client-id.")
    }
    try blockingWait { try await MyAccount(tenant, tokens: vault.login(to: tenant, route: route)).logIn() }
    let logins = try vault.records().savedLogins.filter { $0.tenant == tenant }
    try context.printResult(logins.map { "Logged in as \($0.label)" }, json: logins.first?.json ?? .null)
}

func logOut(_ context: Context) throws {
    let vault = try context.session.unlock()
    let (login, route) = try (context.login(in: vault), context.route())
    do { try blockingWait { try await vault.login(to: login.tenant, route: route).logOut() } } catch {
        try context.confirm(
            "The tenant was not told, so the login still holds there. \(error) Log out here anyway?")
        try blockingWait { try await vault.login(to: login.tenant, route: route).forget() }
    }
    try context.printResult(["Logged out of \(login.tenant.label)"], json: login.json)
}

func showRecoveryCodes(_ context: Context) throws {
    let codes = try context.session.authenticate().vault.records().savedRecoveryCodes
    try context.printResult(
        StyledLine.table(
            codes.map {
                [StyledLine($0.id.short, .dim), StyledLine($0.code, .bold), StyledLine($0.caption)]
            },
            widthLimit: 100), json: codes.map(\.json).json)
    if codes.isEmpty { context.console.inform("You keep none. Run 'fob auth0 enroll recovery-code --keep'.") }
}

func eraseRecoveryCode(_ context: Context) throws {
    let vault = try context.session.unlock()
    guard
        let kept = try vault.records().savedRecoveryCodes.first(where: {
            [$0.id.short, $0.id.description].contains(context.arguments.operands[0])
        })
    else {
        throw Failure(
            "No recovery code has that id. Run 'fob auth0 recovery-codes' to see them.",
            code: .noSingleMatch)
    }
    try context.confirm("Erase the recovery code of \(kept.caption) for ever?")
    try vault.update { $0.erase(kept) }
    try context.printResult(["Erased it."], json: ["id": kept.id.description])
}

extension Context {
    func login(in vault: Vault) throws -> SavedLogin {
        let wanted = try arguments[.domain].map { try Tenant(domain: $0, clientID: "any").domain }
        let logins = try vault.records().savedLogins.filter { wanted ?? $0.tenant.domain == $0.tenant.domain }
        guard !logins.isEmpty else {
            throw Failure("You are not logged in\(wanted == nil ? "" : " there"). Run 'fob auth0 login'.")
        }
        return logins[
            try session.choose("tenant", among: logins.map(\.label), advice: "Name one with --domain:")]
    }

    /// Through the browser if there is one.
    func route() throws -> Login.Route {
        try arguments.requireAtMostOne(of: .deviceFlow, .browserFlow)
        let (console, program, hasDesktop) = (
            console, environment["BROWSER"], environment.desktopSessionID != nil
        )
        guard arguments.has(.browserFlow) || !arguments.has(.deviceFlow) && (program != nil || hasDesktop)
        else {
            return .device { url, code in
                console.inform(
                    "To log in, open this on any device, and check that it shows the code \(code):",
                    StyledLine(url, .bold))
            }
        }
        return try .browser(port: UInt16(number(.port, in: 0...65_535) ?? 8917)) { url in
            console.inform("Log in in your browser. If none opens, go to:", StyledLine(url, .bold))
            if let program {
                try? Subprocess(program, url).detach(input: "")
            } else if hasDesktop {
                try? URLOpener.open(url)
            }
        }
    }
}
