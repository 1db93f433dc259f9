import FobAuth0
import FobAuth0Storage
import FobCommands
import FobLinux
import FobSession
import FobText
import FobVault

/// What a command needs to work with the account at one tenant.
struct TenantCommandContext {
    let context: Context
    let vault: Vault
    let login: SavedLogin
    let account: MyAccount
    /// Whether the account's list of methods came from an earlier run.
    let startedWithCachedMethods: Bool

    /// Makes one request, and counts down any rate limit.
    func request<Value: Sendable>(_ send: @escaping @Sendable (MyAccount) async throws -> Value) throws
        -> Value
    {
        try blockingWait { [account] in
            try await retryingRateLimit(countdown: printCountdown) { try await send(account) }
        }
    }

    /// Runs the shared flow that stores an enrollment's secret and then confirms it.
    ///
    /// The flow is asynchronous, but `store` runs on this thread, because it may block and may use the terminal.
    func storeThenConfirm(_ enrollment: Enrolment, store: (EnrollmentSecret) throws -> Void) throws
        -> AuthenticationMethod
    {
        enum Event {
            case store(EnrollmentSecret, CheckedContinuation<Void, any Error>)
            case confirmed(StoredEnrollment)
            case failed(any Error)
        }
        let (events, sender) = AsyncStream.makeStream(of: Event.self)
        Task.detached { [account] in
            do {
                let stored = try await account.storeThenConfirm(enrollment, countdown: printCountdown) {
                    secret in
                    try await withCheckedThrowingContinuation { sender.yield(.store(secret, $0)) }
                }
                sender.yield(.confirmed(stored))
            } catch {
                sender.yield(.failed(error))
            }
        }
        while true {
            switch blockingWait({ await events.first { _ in true } }) {
            case .store(let secret, let continuation): continuation.resume(with: Result { try store(secret) })
            case .confirmed(let stored):
                if let warning = stored.warning { context.console.warn(warning) }
                return stored.method
            case .failed(let error): throw error
            case nil: throw CancellationError()
            }
        }
    }
}

extension Context {
    /// Runs `work` with the chosen tenant's account, and then caches the account's lists.
    func withTenant(_ work: (TenantCommandContext) throws -> Void) throws {
        let vault = try session.unlock()
        let login = try savedLogin(in: vault)
        let account = try vault.account(of: login, route: loginRoute())
        defer { blockingWait { await vault.cacheLists(account, of: login) } }
        let command = TenantCommandContext(
            context: self, vault: vault, login: login, account: account,
            startedWithCachedMethods: blockingWait { await account.cachedMethods != nil })
        do {
            try work(command)
        } catch let error where Failure(error).message.remedies.contains(where: { $0 is Auth0Remedy }) {
            throw login.namingTenant(in: Failure(error))
        }
    }
}

/// A terminal gets one line that is rewritten each second. A log gets a line every ten seconds, and for the last two.
private func printCountdown(_ seconds: Int) {
    let text: String = plural(
        seconds, one: "Auth0 allows only a few requests a minute. Trying again in 1 second.",
        other: "Auth0 allows only a few requests a minute. Trying again in \(seconds) seconds.")
    let output = FileDescriptor.standardError
    if output.isTerminal {
        let eraseLine = "\r\u{1B}[K"
        try? output.write(seconds > 0 ? eraseLine + text : eraseLine)
    } else if seconds % 10 == 1 || seconds == 2 {
        try? output.write(text + "\n")
    }
}
