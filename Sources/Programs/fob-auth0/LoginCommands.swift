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
    let lines = logins.map { StyledLine($0.label) + StyledLine($0.hasEnded ? "  (ended)" : "", .warning) }
    try context.printResult(lines, json: logins.map(\.json).json)
    if logins.isEmpty {
        context.console.inform(
            "You are not logged in to any tenant. Run 'fob auth0 login', or try 'fob auth0 sandbox'.")
    }
    for login in logins where login.hasEnded {
        context.console.inform(
            "The login at \(login.tenant.label) was revoked or has expired. \(login.logInAgainAdvice)")
    }
}

func logIn(_ context: Context) throws {
    // With --json no vault is created, because its recovery code would be printed only after a login that may never end.
    let vault = try context.arguments.has(.json) ? context.session.unlock() : context.unlockOrCreate()
    let route = try context.loginRoute()
    let tenant = try tenantToLogInTo(context, vault: vault)
    let login = vault.login(to: tenant, route: route, usesDPoP: context.arguments.has(.dpop))
    try blockingWait { try await MyAccount(tenant, tokens: login).logIn() }

    let saved = try vault.records().savedLogins.filter { $0.tenant == tenant }
    try context.printResult(saved.map { "Logged in as \($0.label)" }, json: saved.first?.json ?? .null)
}

func logOut(_ context: Context) throws {
    let vault = try context.session.unlock()
    let saved = try context.savedLogin(in: vault)
    let login = try vault.login(to: saved.tenant, route: context.loginRoute())
    do {
        try blockingWait { try await login.logOut() }
    } catch {
        let cause = Failure(error).message.commandLineText
        let warning = "The login could not be revoked, so it stays valid. \(cause)"
        // With --yes the question is never shown.
        if context.arguments.has(.yes) { context.console.warn(Message(warning)) }
        try context.confirm("\(warning) Log out here anyway?")
        try blockingWait { try await login.forget() }
    }
    try context.printResult(["Logged out of \(saved.tenant.label)"], json: saved.json)
}

/// The tenant that the options describe, or else that of a saved login.
private func tenantToLogInTo(_ context: Context, vault: Vault) throws -> Tenant {
    let file = context.path(.caFile)
    if let domain = context.arguments[.domain], let clientID = context.arguments[.clientID] {
        return try blockingWait {
            try await Tenant.find(domain: domain, clientID: clientID, certificateAuthoritiesFile: file)
        }
    }
    let missingOptions = Failure.usage("Give the tenant's --domain and --client-id.")
    guard context.arguments[.clientID] == nil else { throw missingOptions }
    do {
        return try context.savedLogin(in: vault).tenant
    } catch let failure as Failure where failure.code == .notLoggedIn {
        throw missingOptions
    } catch let error where error is Auth0Error || Failure(error).category == .noSingleMatch {
        // Scripts rely on the status of a usage error when the options do not name one tenant.
        throw Failure(error).with(code: .usage)
    }
}
