import FobHardware
import FobLinux
import FobOTP
import FobText
import FobVault

/// The accounts on the keys that are connected, for a list that also shows the vault's.
///
/// Reading them asks the user nothing and never fails. A key that cannot be read gives a warning.
package struct ConnectedKeys: Sendable {
    package var accounts: [KeyAccount] = []
    /// The accounts of each key that could be read, including hidden ones. A key's salt identifies it.
    package var accountsBySalt: [[UInt8]: [KeyAccount]] = [:]
    /// The keys whose password is not known.
    package var lockedKeys: [SecurityKey] = []
    package var warnings: [Message] = []

    package init() {}

    /// - Parameters:
    ///   - records: The vault's records if it is unlocked, for the key passwords that it remembers.
    ///   - accessKeys: What the passwords that the user has typed gave, by the key's salt.
    package init(at time: UnixTime, records: Records?, accessKeys: [[UInt8]: Secret] = [:]) {
        for reader in (try? CardReader.all()) ?? [] {
            do {
                try addAccounts(of: SecurityKey(reader), at: time, records: records, accessKeys: accessKeys)
            } catch KeyError.noApplet {
                // The card is not a security key.
            } catch {
                warnings.append(Failure(error).message)
            }
        }
        accounts = accounts.withCopiesMerged
    }

    package static var isAnyCardPresent: Bool { !((try? CardReader.all()) ?? []).isEmpty }

    /// Why pcscd does not answer, or `nil` if it does.
    package static var serviceError: KeyError? {
        do { _ = try CardReader.all() } catch { return error }
        return nil
    }

    /// Reads the keys, but gives up if another program keeps one busy.
    package static func readWithTimeout(at time: UnixTime, records: Records?) -> ConnectedKeys {
        guard isAnyCardPresent else { return ConnectedKeys() }
        var busy = ConnectedKeys()
        busy.warnings = ["A key is busy, so its accounts are left out."]
        return (try? withTimeout(of: 2) { ConnectedKeys(at: time, records: records) }) ?? busy
    }

    private mutating func addAccounts(
        of key: SecurityKey, at time: UnixTime, records: Records?, accessKeys: [[UInt8]: Secret]
    ) throws {
        guard try key.unlock(remembered: records) || (accessKeys[key.status.salt].map(key.accepts) ?? false)
        else {
            lockedKeys.append(key)
            let warning: Message = "\(key.label) needs its password."
            warnings.append(warning.suggesting(KeyAccountRemedy.enterOrRememberPassword))
            return
        }
        let all = try key.accounts(at: time, includingHidden: true)
        accountsBySalt[key.status.salt] = all
        accounts += all.filter { !$0.credential.isHidden }
    }
}
