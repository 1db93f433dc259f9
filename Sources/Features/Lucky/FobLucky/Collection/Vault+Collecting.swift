import FobAccounts
import FobLinux
import FobOTP
import FobSession
import FobText
import FobVault

/// A code enters the collection when the user fetches it, opens a link to it, or clicks its notification.
extension Vault {
    /// For how many seconds after a code has expired a link can still collect it.
    package static let linkLifetime: UInt64 = 300

    /// Collects a code that the user has fetched, if it is current and of a chosen kind, and returns that kind.
    ///
    /// Getting the code matters more than collecting it. So a failure is only a warning, and this gives up on a busy
    /// vault after two seconds.
    @discardableResult
    package func collectIfLucky(_ code: Code, of account: Account, preferences: LuckyPreferences)
        -> PatternKind?
    {
        let now = store.clock.now
        let isCurrent = code.expiresAt == account.generator.expiry(at: now)
        guard isCurrent, let kind = preferences.chosenKind(of: code.text, from: account) else { return nil }
        let stepStart = now - now % (account.generator.period ?? 1)
        let match = LuckyMatch(code: code.text, kind: kind, time: stepStart, account: account)
        do {
            guard try withTimeout(of: 2, { try update { $0.collect(match) } }) != nil else {
                throw Failure("The vault is busy.")
            }
            return kind
        } catch {
            store.warn("The collection was not updated. \(error)")
            return nil
        }
    }

    /// Collects the code in a link.
    ///
    /// Any program can open a link, so one of the accounts must have shown the code recently. Future codes never
    /// count, or a link could be used to test guesses at them.
    package func collect(recentCode code: String) throws -> (match: LuckyMatch, isNew: Bool) {
        guard let kind = PatternKind(of: code) else {
            throw Failure("That is not a lucky code.", remedy: LuckyRemedy.listKinds)
        }
        let now = store.clock.now
        let scan = Scan(
            try accountRecords().accounts.active, for: [kind],
            from: now.subtractingSaturating(Self.linkLifetime), .until(now + 1))
        let recentMatches = try scan.blockingBatches.flatMap(\.hits).map(scan.match)
        guard let match = recentMatches.last(where: { $0.code == code }) else {
            throw Failure(
                "None of your time-based accounts has shown that code in the last \(TimeFormat.duration(Self.linkLifetime)), so it was not collected."
            )
        }
        return (match, try update { $0.collect(match) })
    }

    /// Collects the codes whose notifications were clicked, perhaps while the vault was locked.
    package func collectClicks() throws {
        let clicks = DeviceState(in: store.folder).pendingClicks
        guard !clicks.isEmpty else { return }
        let now = store.clock.now
        try update { records in
            for account in records.accounts.all
            where account.generator.canBeLucky && account.generator.period != nil {
                for click in clicks where click.time <= now && account.ids.contains(click.accountID) {
                    let code = try account.generator.code(at: click.time)
                    guard let kind = PatternKind(of: code) else { continue }
                    records.collect(LuckyMatch(code: code, kind: kind, time: click.time, account: account))
                }
            }
        }
        try DeviceState.update(in: store.folder) { $0.pendingClicks.removeAll(where: clicks.contains) }
    }
}
