import FobGrants
import FobHardware
import FobKeyAccounts
import FobLinux
import FobVault

/// The accounts on security keys, for lending.
package struct PluggedKeys: KeyShelf {
    private let clock: Clock
    private let askForTouch: @Sendable (SecurityKey) -> Void

    package init(clock: Clock, askForTouch: @escaping @Sendable (SecurityKey) -> Void) {
        (self.clock, self.askForTouch) = (clock, askForTouch)
    }

    package func accounts(remembered records: Records) -> [[UInt8]: [Lendable]] {
        KeySurvey.briefly(at: clock.now, records: records).bySalt.mapValues { accounts in
            accounts.map { account in
                Lendable(
                    source: .key(salt: account.key.status.salt, name: account.credential.id),
                    ids: [account.id], label: "\(account.label), on \(account.key.label)",
                    subject: account.subject, period: account.credential.period
                ) { [clock, askForTouch] in try account.takeCode(clock: clock) { askForTouch(account.key) } }
            }
        }
    }
}
