import FobAccounts
import FobLinux
import FobOTP
import FobSession
import FobText
import FobVault

/// An account that can give codes to another app. It is in the vault or on a security key.
package struct CodeSource {
    let source: Grant.Source
    let ids: [RecordID]
    let label: String
    let subject: Query.Subject
    /// The seconds that each code lasts, or `nil` for HOTP.
    let period: UInt64?
    private let takeCode: () throws -> Code

    package init(
        source: Grant.Source, ids: [RecordID], label: String, subject: Query.Subject, period: UInt64?,
        takeCode: @escaping () throws -> Code
    ) {
        self.source = source
        self.ids = ids
        self.label = label
        self.subject = subject
        self.period = period
        self.takeCode = takeCode
    }

    init(_ account: Account, in records: Records, of vault: Vault) {
        self.init(
            source: Grant.Source(account, in: records), ids: account.ids, label: account.label,
            subject: Query.Subject(account),
            period: account.generator.period
        ) {
            try vault.takeCode(of: account, at: vault.store.clock.now)
        }
    }

    /// The vault's active accounts, with the most recently used first, so that they win a tie in a search.
    static func all(in records: Records, of vault: Vault) -> [CodeSource] {
        vault.recentUse.sorted(records.settings.arranged(records.accounts.active), ids: \.ids)
            .map { CodeSource($0, in: records, of: vault) }
    }

    /// A code with enough time left for the app to use it. For HOTP, the new counter is saved before this returns.
    func freshCode(by clock: WallClock) throws -> String {
        guard let period else { return try takeCode().text }
        let margin = min(5, period / 3)
        // A security key may wait so long for a touch that the code is about to expire again.
        for _ in 0..<3 {
            _ = try Code.waitForTime(withSecondsLeft: margin, ofPeriod: period, by: clock)
            let code = try takeCode()
            let hasTimeLeft = (code.expiresAt ?? 0) >= clock.now + max(1, margin)
            if hasTimeLeft { return code.text }
        }
        throw Failure("Each code was about to expire when it arrived.", remedy: CommonRemedy.tryAgain)
    }
}
