import FobAccounts
import FobAuth0
import FobAuth0Storage
import FobCommands
import FobLinux
import FobSession
import FobText
import FobVault

/// A command's use of one tenant.
struct TenantCommandContext {
    let context: Context
    let vault: Vault
    let login: SavedLogin
    let account: MyAccount
    /// Whether it began with a remembered list.
    let hadList: Bool

    /// One call, with any rate limit counted down.
    func call<Value: Sendable>(_ work: @escaping @Sendable (MyAccount) async throws -> Value) throws -> Value
    {
        try blockingWait { [account, countdown] in
            try await retryingRateLimit(countdown: countdown) { try await work(account) }
        }
    }

    /// A log gets one line for each ten seconds.
    var countdown: @Sendable (Int) -> Void {
        { seconds in
            let text = "Auth0 allows only a few calls a minute. Trying again in \(seconds) s."
            let errors = FileDescriptor.standardError
            try? errors.write(
                errors.isTerminal
                    ? "\r\u{1B}[K" + (seconds > 0 ? text : "")
                    : seconds % 10 == 1 || seconds == 2 ? text + "\n" : "")
        }
    }

    func finish(_ verb: String, _ method: AuthenticationMethod) throws {
        try context.printResult(
            ["\(verb) \(method.title) at \(login.tenant.label)"], json: method.json)
    }

    func find(_ text: String) throws -> AuthenticationMethod {
        let query = try context.requiredQuery(text)
        func best(among methods: [AuthenticationMethod]) -> [AuthenticationMethod] {
            let exact = methods.filter { $0.id == text }
            return exact.isEmpty
                ? query.best(among: methods.filter { query.matches($0.subject) }, \.subject) : exact
        }
        // An id means the same in an old list. Words must be held against all that there is now.
        var methods = try call { try await $0.methods() }.filter { $0.id == text }
        if methods.isEmpty {
            methods = best(among: try call { [hadList] in try await $0.methods(refreshing: hadList) })
        }
        guard !methods.isEmpty else {
            throw Failure("No method matches. Run 'fob auth0 methods' to see them.", code: .noSingleMatch)
        }
        return methods[
            try context.session.choose(
                "method",
                among: methods.map { "\($0.id)  \($0.title)\($0.isConfirmed ? "" : ", unfinished")" },
                advice: "Use an id:")]
    }

}

extension Context {
    func withAccount(_ work: (TenantCommandContext) throws -> Void) throws {
        let vault = try session.unlock()
        let login = try login(in: vault)
        let account = try vault.account(of: login, route: route())
        defer { blockingWait { await vault.cacheLists(account, of: login) } }
        do {
            try work(
                TenantCommandContext(
                    context: self, vault: vault, login: login, account: account,
                    hadList: blockingWait { await account.knownMethods != nil }))
        } catch let error as Auth0Error where error.kind == .loginRequired || error.kind == .mfaRequired {
            throw Failure(
                Message(
                    error.description.split(separator: "Log in again.").joined() + "Run 'fob auth0 login'."))
        }
    }
}

extension AuthenticationMethod {
    fileprivate var subject: Query.Subject {
        Query.Subject(ids: [], issuer: factor.rawValue, name: title, tags: [factor.title, address ?? ""])
    }
}
