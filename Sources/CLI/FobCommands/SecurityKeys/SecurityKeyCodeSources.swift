import FobGrants
import FobHardware
import FobKeyAccounts
import FobLinux
import FobVault

/// Makes the accounts on security keys available to other apps and to the browser extension.
package struct SecurityKeyCodeSources: KeyAccountProvider {
    private let clock: WallClock
    private let askForTouch: @Sendable (SecurityKey) -> Void

    package init(clock: WallClock, askForTouch: @escaping @Sendable (SecurityKey) -> Void) {
        self.clock = clock
        self.askForTouch = askForTouch
    }

    package func accountsByKey(passwordsIn records: Records) -> [[UInt8]: [CodeSource]] {
        ConnectedKeys.readWithTimeout(at: clock.now, records: records).accountsBySalt.mapValues { accounts in
            accounts.map { account in
                CodeSource(
                    source: .key(salt: account.key.status.salt, name: account.credential.id),
                    ids: [account.id], label: "\(account.label), on \(account.key.label)",
                    subject: account.subject, period: account.credential.period
                ) { [clock, askForTouch] in try account.takeCode(clock: clock) { askForTouch(account.key) } }
            }
        }
    }
}
