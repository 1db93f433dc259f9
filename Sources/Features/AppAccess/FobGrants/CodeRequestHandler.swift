import FobAccounts
import FobBroker
import FobLinux
import FobPrompts
import FobSession
import FobText
import FobVault

/// Answers another app's request for a code, with at most one reply.
///
/// A request without a secret asks the user to approve the app and choose an account, which creates a ``Grant``. The
/// reply carries a new secret, and later requests that present it need no prompt.
package struct CodeRequestHandler {
    private let request: FetchCodeRequest
    private let session: Session
    private let keys: any KeyAccountProvider
    private let replySender: any ReplySender
    private let preapprovedAccount: Query?

    /// - Parameter preapproved: The account that the user has already named. No approval prompt is shown then.
    package init(
        _ request: FetchCodeRequest, session: Session, keys: any KeyAccountProvider,
        replySender: any ReplySender, preapproved: Query?
    ) {
        self.request = request
        self.session = session
        self.keys = keys
        self.replySender = replySender
        preapprovedAccount = preapproved
    }

    /// Sends the reply, and throws unless a code was delivered.
    package func respond() throws {
        let issued: IssuedCode
        do {
            issued = try issueCode()
        } catch let denial as RequestDenial {
            let maySendReply = denial.mayOpenReply || !replySender.opensReplies
            if maySendReply { try send(denial.reply) }
            throw denial.failure
        }
        do {
            try send(.code(issued.code, secret: issued.newSecret))
        } catch {
            // The app never got the secret of its new grant, so the grant must not remain.
            let isNewGrant = issued.newSecret != nil
            if isNewGrant { try session.unlock().update { $0.revoke([issued.grant]) } }
            throw error
        }
    }

    private struct IssuedCode {
        let grant: Grant
        let code: String
        /// The secret for later requests, if this request created the grant.
        var newSecret: String?
    }

    private var prompts: GrantPrompts { GrantPrompts(request: request) }
    private var clock: WallClock { session.store.clock }
    private var isFirstRequest: Bool { request.secret == nil }
    private var isPreapproved: Bool { preapprovedAccount != nil }

    private func send(_ reply: FetchCodeReply) throws {
        if let url = request.url(for: reply) { try replySender.deliver(reply, at: url) }
    }

    private func issueCode() throws -> IssuedCode {
        let handler = try callbackHandler()
        let vault = try unlock()
        return try isFirstRequest
            ? issueWithNewGrant(in: vault, handler: handler)
            : issueWithExistingGrant(in: vault, handler: handler)
    }

    /// The app that the reply's URL would open, if that matters for this request.
    private func callbackHandler() throws -> URLOpener.Handler? {
        let scheme = request.success.url.scheme
        guard replySender.opensReplies else {
            // A printed reply needs no handler. A new grant still records it, for later replies that are opened.
            return isFirstRequest ? try? replySender.handler(of: scheme) : nil
        }
        guard let handler = try replySender.handler(of: scheme) else {
            throw Failure(
                "No app here opens \(scheme): links, so no reply could arrive.",
                remedy: GrantRemedy.registerHandler)
        }
        return handler
    }

    private func unlock() throws -> Vault {
        do {
            if isPreapproved { return try session.unlock() }
            guard let vault = try session.unlockForLink("An App Asks for a Code", facts: prompts.facts())
            else {
                throw RequestDenial.declined
            }
            return vault
        } catch let failure as Failure where failure.isUnansweredPrompt {
            throw RequestDenial.locked(failure.with(code: .locked))
        } catch let failure as Failure where failure.category == .locked {
            throw RequestDenial.locked(failure)
        }
    }

    private func issueWithNewGrant(in vault: Vault, handler: URLOpener.Handler?) throws -> IssuedCode {
        let records = try vault.accountRecords()
        let accounts = CodeSource.all(in: records, of: vault) + keys.allAccounts(passwordsIn: records)
        guard !accounts.isEmpty else {
            throw Failure("There is no account to get codes from.", remedy: CodeRequestRemedy.addAccount)
        }
        let account =
            if let preapprovedAccount {
                try find(preapprovedAccount, among: accounts, in: records)
            } else {
                accounts[
                    try requireConsent(prompts.approval(handler: handler, options: accounts.map(\.label)))]
            }
        let code = try freshCode(of: account)
        let secret = Base64.randomToken()
        let grant = try vault.update {
            try $0.approve(request, secret: secret, for: account, handler: handler, at: clock.now)
        }
        try countUse(of: grant, for: account, in: vault)
        return IssuedCode(grant: grant, code: code, newSecret: secret)
    }

    private func issueWithExistingGrant(in vault: Vault, handler: URLOpener.Handler?) throws -> IssuedCode {
        let fileStatusAtCheck = vault.store.path.status
        guard let (grant, records) = try vault.grant(provedBy: request) else {
            throw RequestDenial.notApproved
        }
        if let handler, !grant.hasApproved(handler) {
            if !isPreapproved { _ = try requireConsent(prompts.handlerChange(to: handler, of: grant)) }
            try vault.update { $0[.grant, grant.id][flag: Grant.field(for: handler)] = true }
            // The grant may have been revoked while the prompt was open, so it is checked again.
            return try issueWithExistingGrant(in: vault, handler: nil)
        }
        let account =
            if let inVault = grant.source.accountID.flatMap(records.account) {
                CodeSource(inVault, in: records, of: vault)
            } else {
                try accountOnKey(for: grant, in: vault, records: records)
            }
        try countUse(of: grant, for: account, in: vault)
        if isPreapproved {
            session.store.warn(
                "This app is already approved for \(grant.accountLabel), so the account that you named is ignored."
            )
        }
        let code = try freshCode(of: account)
        // The grant may have been revoked during the wait for a fresh code, or for a touch of the key.
        let isVaultUnchanged = vault.store.path.status == fileStatusAtCheck
        let isStillGranted = try isVaultUnchanged || vault.grant(provedBy: request) != nil
        guard isStillGranted else { throw RequestDenial.notApproved }
        return IssuedCode(grant: grant, code: code)
    }

    private func accountOnKey(for grant: Grant, in vault: Vault, records: Records) throws -> CodeSource {
        guard case .key(let salt, _) = grant.source,
            let accounts = keys.accountsByKey(passwordsIn: records)[salt]
        else {
            throw RequestDenial.noCode(
                Failure(
                    "Plug in the key that has \(grant.accountLabel).", remedy: GrantRemedy.rememberKeyPassword
                ))
        }
        if let account = accounts.first(where: { $0.source == grant.source }) { return account }
        // The account has been erased from its key. Another that is later given the same name must not inherit the
        // grant.
        try vault.update { $0.revoke([grant]) }
        throw RequestDenial.notApproved
    }

    private func find(_ query: Query, among accounts: [CodeSource], in records: Records) throws -> CodeSource
    {
        let location = query.locate(
            in: records.accounts, thenAmong: { accounts.filter(\.source.isOnKey) }, subject: \.subject)
        switch location {
        case .keys(let matches):
            return matches[
                try session.chooseAccount(
                    among: matches.map(\.label), remedy: GrantRemedy.narrowQueryOrUnplugKey)]
        case .vault, .trash:
            return try CodeSource(
                session.find(query, in: records.accounts), in: records, of: session.unlock())
        }
    }

    /// Asks the user, and returns the index of the option that they chose. Throws unless they agree.
    private func requireConsent(_ consent: ConsentRequest) throws -> Int {
        guard let prompter = session.approvalPrompter else { throw RequestDenial.notApproved }
        do {
            let choice = try session.failingIfLocked {
                try PromptRateLimiter(session).ask(consent, of: prompter)
            }
            guard let choice else { throw RequestDenial.declined }
            return choice
        } catch let failure as Failure where failure.code == .promptsPaused {
            throw RequestDenial.promptsPaused(failure)
        } catch let failure as Failure where failure.code == .promptTimedOut {
            throw RequestDenial.promptTimedOut(failure)
        }
    }

    private func countUse(of grant: Grant, for account: CodeSource, in vault: Vault) throws {
        try vault.updateUsageLog { log in
            var usage = GrantUsage(log[.grantUse, grant.id])
            let isWithinLimits = usage.recordUse(at: clock.now, advancesCounter: account.period == nil)
            guard isWithinLimits else { throw RequestDenial.tooManyCodes(for: grant) }
            log[.grantUse, grant.id] = usage.record
        }
    }

    private func freshCode(of account: CodeSource) throws -> String {
        do { return try account.freshCode(by: clock) } catch { throw RequestDenial.noCode(Failure(error)) }
    }
}
