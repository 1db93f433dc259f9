import FobAccounts
import FobLinux
import FobOTP
import FobSession
import FobText
import FobVault

/// An account whose codes can be lent, wherever it is kept.
package struct CodeSource {
    let source: Grant.Source
    let ids: [RecordID]
    let label: String
    let subject: Query.Subject
    /// `nil` for HOTP.
    let period: UInt64?
    private let takeCode: () throws -> Code

    package init(
        source: Grant.Source, ids: [RecordID], label: String, subject: Query.Subject, period: UInt64?,
        takeCode: @escaping () throws -> Code
    ) {
        self.ids = ids
        (self.source, self.label, self.subject, self.period, self.takeCode) = (
            source, label, subject, period, takeCode
        )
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

    /// As lists show them.
    static func all(in records: Records, of vault: Vault) -> [CodeSource] {
        records.settings.arranged(records.accounts.active).map { CodeSource($0, in: records, of: vault) }
    }

    /// A code with time enough left to be sent on. An HOTP counter has been saved by then.
    func freshCode(by clock: WallClock) throws -> String {
        guard let period else { return try takeCode().text }
        let margin = min(5, period / 3)
        // A key can wait for its touch until the code is stale again.
        for _ in 0..<3 {
            _ = try Code.waitForTime(withSecondsLeft: margin, ofPeriod: period, by: clock)
            let code = try takeCode()
            if code.expiresAt ?? 0 >= clock.now + max(1, margin) { return code.text }
        }
        throw Failure("Each code was about to expire when it came. Try again.")
    }
}

/// The security keys that are within reach. Looking asks the user nothing.
package protocol KeyAccountProvider {
    /// The accounts of every key that opens, by the key's salt.
    func accountsByKey(passwordsIn records: Records) -> [[UInt8]: [CodeSource]]
}

extension KeyAccountProvider {
    func allAccounts(passwordsIn records: Records) -> [CodeSource] {
        accountsByKey(passwordsIn: records).values.joined().sorted { $0.label < $1.label }
    }
}
