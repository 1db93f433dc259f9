import FobAccounts
import FobBroker
import FobLinux
import FobPrompts
import FobSession
import FobText
import FobVault

/// The way back to a caller.
package protocol ReplySender {
    /// False where replies are only printed, which starts nothing.
    var opensReplies: Bool { get }
    func handler(of scheme: String) throws -> URLOpener.Handler?
    func deliver(_ reply: FetchCodeReply, at url: String) throws
}

/// Answers a request for a code, with at most one reply.
package struct CodeRequestHandler {
    private let request: FetchCodeRequest
    private let session: Session
    private let keys: any KeyAccountProvider
    private let courier: any ReplySender
    private let approval: Query?

    /// One answer for unknown, wrong and revoked, so that nobody can probe.
    package static let notApproved = Failure(
        "That request is not approved. Approving takes one without client_secret, and a window, a terminal or --approve."
    )

    /// - Parameter approval: The account that the user named beforehand, in the place of a prompt.
    package init(
        _ request: FetchCodeRequest, session: Session, keys: any KeyAccountProvider,
        replySender courier: any ReplySender,
        preapproved approval: Query?
    ) {
        (self.request, self.session, self.keys, self.courier, self.approval) = (
            request, session, keys, courier, approval
        )
    }

    /// Throws unless a code was delivered.
    package func respond() throws {
        let loan: IssuedCode
        do { loan = try lend() } catch let refusal as RequestDenial {
            if refusal.mayOpen || !courier.opensReplies { try send(refusal.reply) }
            throw refusal.failure
        }
        do { try send(.code(loan.code, secret: loan.secret)) } catch {
            // Nobody has its secret.
            if loan.secret != nil { try session.unlock().update { $0.revoke([loan.grant]) } }
            throw error
        }
    }

    private struct IssuedCode {
        let grant: Grant
        let code: String
        var secret: String?
    }

    private var prompts: GrantPrompts { GrantPrompts(request: request) }
    private var clock: WallClock { session.store.clock }

    private func send(_ reply: FetchCodeReply) throws {
        if let url = request.url(for: reply) { try courier.deliver(reply, at: url) }
    }

    private func lend() throws -> IssuedCode {
        let (scheme, isFirst) = (request.success.url.scheme, request.secret == nil)
        let handler =
            try courier.opensReplies
            ? courier.handler(of: scheme) : isFirst ? try? courier.handler(of: scheme) : nil
        guard handler != nil || !courier.opensReplies else {
            throw Failure(
                "No app here takes \(scheme): links, so no reply could arrive. Register one, or add --print.")
        }
        let vault = try unlock()
        return try isFirst ? approve(in: vault, handler: handler) : repeatLoan(in: vault, handler: handler)
    }

    private func unlock() throws -> Vault {
        do {
            if approval != nil { return try session.unlock() }
            if let vault = try session.unlockForLink("An App Asks for a Code", facts: prompts.facts()) {
                return vault
            }
        } catch let failure as Failure where failure.category == .locked || failure.isUnansweredPrompt {
            throw RequestDenial(
                .locked, "Fob is locked.", failure.isUnansweredPrompt ? failure.with(code: .locked) : failure)
        }
        throw RequestDenial.declined
    }

    private func approve(in vault: Vault, handler: URLOpener.Handler?) throws -> IssuedCode {
        let records = try vault.accountRecords()
        let accounts = CodeSource.all(in: records, of: vault) + keys.allAccounts(passwordsIn: records)
        guard !accounts.isEmpty else { throw Failure("There is no account to lend. Add one first.") }
        let account =
            try approval.map { try find($0, among: accounts, in: records) }
            ?? accounts[
                ask(
                    prompts.approval(
                        handler: handler, options: accounts.map(\.label)))]
        let (code, secret) = (
            try freshCode(of: account), Base64.randomToken()
        )
        let grant = try vault.update {
            try $0.approve(request, secret: secret, for: account, handler: handler, at: clock.now)
        }
        try countUse(of: grant, for: account, in: vault)
        return IssuedCode(grant: grant, code: code, secret: secret)
    }

    private func repeatLoan(in vault: Vault, handler: URLOpener.Handler?) throws -> IssuedCode {
        let status = vault.store.path.status
        guard let (grant, records) = try vault.grant(provedBy: request) else {
            throw RequestDenial.notApproved
        }
        if let handler, !grant.trusts(handler) {
            if approval == nil { _ = try ask(prompts.change(to: handler, of: grant)) }
            try vault.update { $0[.grant, grant.id][flag: Grant.field(for: handler)] = true }
            // It may have been revoked while the user was asked.
            return try repeatLoan(in: vault, handler: nil)
        }
        let account =
            try grant.source.accountID.flatMap(records.account).map { CodeSource($0, in: records, of: vault) }
            ?? findOnKey(grant, in: vault, records: records)
        try countUse(of: grant, for: account, in: vault)
        if approval != nil {
            session.store.warn(
                "It was approved before, for \(grant.accountLabel), so --approve changes nothing.")
        }
        let code = try freshCode(of: account)
        // Waiting for a fresh code or a touch leaves time to revoke it.
        guard try vault.store.path.status == status || vault.grant(provedBy: request) != nil else {
            throw RequestDenial.notApproved
        }
        return IssuedCode(grant: grant, code: code)
    }

    private func findOnKey(_ grant: Grant, in vault: Vault, records: Records) throws -> CodeSource {
        guard case .key(let salt, _) = grant.source,
            let accounts = keys.accountsByKey(passwordsIn: records)[salt]
        else {
            throw RequestDenial.noCode(
                Failure(
                    "Plug in the key that has \(grant.accountLabel). If it has a password, run 'fob key password remember'."
                ))
        }
        if let account = accounts.first(where: { $0.source == grant.source }) { return account }
        try vault.update { $0.revoke([grant]) }
        throw RequestDenial.notApproved
    }

    private func find(_ query: Query, among accounts: [CodeSource], in records: Records) throws -> CodeSource
    {
        let best = query.best(among: accounts.filter { query.matches($0.subject) }, \.subject)
        let inVault = query.best(among: records.accounts.all)
        // As for `fob code`, the vault comes first, and its trash competes.
        let onKeys = best.filter { $0.source.isOnKey && query.prefers($0.subject, toTrashed: inVault) }
        guard inVault.allSatisfy({ $0.trashedAt != nil }), !onKeys.isEmpty else {
            return try CodeSource(
                session.find(query, in: records.accounts), in: records, of: session.unlock())
        }
        return onKeys[
            try session.choose("account", among: onKeys.map(\.label), advice: "Add a word, or unplug a key:")]
    }

    private func ask(_ consent: ConsentRequest) throws -> Int {
        guard let user = session.approvalPrompter else { throw RequestDenial.notApproved }
        do {
            if let place = try session.failingIfLocked({
                try PromptRateLimiter(session).ask(consent, of: user)
            }) {
                return place
            }
        } catch let failure as Failure where failure.isUnansweredPrompt {
            throw failure.code == .promptsPaused
                ? RequestDenial(.tooOften, failure.description, failure)
                : RequestDenial(.notApproved, Self.notApproved.description, failure)
        }
        throw RequestDenial.declined
    }

    private func countUse(of grant: Grant, for account: CodeSource, in vault: Vault) throws {
        try vault.updateUsageLog { ledger in
            var usage = GrantUsage(ledger[.grantUse, grant.id])
            guard usage.count(at: clock.now, spendsCounter: account.period == nil) else {
                throw RequestDenial(
                    .tooOften, "Too many requests. Try again later.",
                    Failure(
                        "\(grant.label) asks for codes too often, and must wait. If that is unexpected, revoke it."
                    ), mayOpen: true)
            }
            ledger[.grantUse, grant.id] = usage.record
        }
    }

    private func freshCode(of account: CodeSource) throws -> String {
        do { return try account.freshCode(by: clock) } catch { throw RequestDenial.noCode(Failure(error)) }
    }
}
