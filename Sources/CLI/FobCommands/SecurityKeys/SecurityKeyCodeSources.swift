import FobAccounts
import FobGrants
import FobHardware
import FobKeyAccounts
import FobLinux
import FobSession
import FobVault

/// Makes the accounts on security keys available to other apps and to the browser extension.
package struct SecurityKeyCodeSources: KeyAccountProvider {
    private let session: Session
    private let askForTouch: @Sendable (SecurityKey) -> Void

    package init(session: Session, askForTouch: @escaping @Sendable (SecurityKey) -> Void) {
        self.session = session
        self.askForTouch = askForTouch
    }

    private var clock: WallClock { session.store.clock }

    package func accountsByKey(passwordsIn records: Records) -> [[UInt8]: [CodeSource]] {
        ConnectedKeys.readWithTimeout(at: clock.now, records: records).accountsBySalt.mapValues { accounts in
            accounts.map { account in
                CodeSource(
                    source: .key(salt: account.key.status.salt, name: account.credential.id),
                    ids: [account.id], label: "\(account.label), on \(account.key.label)",
                    subject: account.subject, period: account.credential.period
                ) { [askForTouch] in
                    let code = try account.takeCode(clock: clock) { askForTouch(account.key) }
                    session.recordUseIfUnlocked(of: account.id)
                    return code
                }
            }
        }
    }
}
