import FobHardware
import FobLinux
import FobText
import FobVault

/// The accounts of whatever keys are there, for a list that is mainly the vault's. It asks nothing and never fails.
package struct ConnectedKeys: Sendable {
    package var accounts: [KeyAccount] = []
    /// Each key that opened, with its own accounts, hidden ones too.
    package var accountsBySalt: [[UInt8]: [KeyAccount]] = [:]
    package var warnings: [String] = []

    package init() {}

    package static var isAnyCardPresent: Bool { (try? CardReader.all())?.isEmpty == false }

    /// Why pcscd does not answer, or `nil` if it does.
    package static var serviceError: KeyError? {
        do { _ = try CardReader.all() } catch { return error }
        return nil
    }

    /// - Parameter records: Those of the vault, if it is open, for the passwords that it remembers.
    package init(at time: UnixTime, records: Records?) {
        for reader in (try? CardReader.all()) ?? [] {
            do {
                let key = try SecurityKey(reader)
                if try key.unlock(remembered: records) {
                    let all = try key.accounts(at: time, includingHidden: true)
                    accountsBySalt[key.status.salt] = all
                    accounts += all.filter { !$0.credential.isHidden }
                } else {
                    warnings.append(
                        "\(key.label) needs its password. Run 'fob key list', or 'fob key password remember'."
                    )
                }
            } catch KeyError.noApplet {
            } catch {
                warnings.append(Failure(error).description)
            }
        }
        accounts = accounts.withCopiesMerged
    }

    /// Gives up on a key that another program keeps busy.
    package static func readWithTimeout(at time: UnixTime, records: Records?) -> ConnectedKeys {
        guard isAnyCardPresent else { return ConnectedKeys() }
        var busy = ConnectedKeys()
        busy.warnings = ["A key is busy, so its accounts are left out."]
        return (try? withTimeout(of: 2) { ConnectedKeys(at: time, records: records) }) ?? busy
    }
}
