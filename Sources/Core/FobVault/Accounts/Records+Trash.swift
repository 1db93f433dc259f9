import FobOTP
import FobSupport

extension Records {
    package mutating func trash(_ account: Account, at time: UnixTime) throws {
        change(try current(account)) { $0.trashedAt = time }
    }

    package mutating func untrash(_ account: Account) throws -> Account {
        change(try current(account)) { $0.trashedAt = nil }
        return accounts.active.first { $0.ids.contains(account.id) } ?? account
    }

    /// Erases those of `doomed` that are still in the trash, and returns them.
    package mutating func purge(_ doomed: [Account]) -> [Account] {
        let ids = Set(doomed.flatMap(\.ids))
        let before = accounts
        let purged = before.trashed.filter { !ids.isDisjoint(with: $0.ids) }
        // A purged record may hold the highest counter of a secret that another still uses.
        let secrets = Set(purged.map(\.generator.secret))
        for account in before.all where secrets.contains(account.generator.secret) {
            if let counter = account.generator.counter {
                change(account) { $0[counter: AccountField.counter] = counter }
            }
        }
        let key = PurgedSecrets(self).keyForNewFingerprints
        for account in purged {
            change(account) { $0.purge(leaving: PurgedSecrets.fingerprint(account.generator, key: key)) }
            for id in account.ids {
                purgeIcon(of: id)
                if self[.sites][id] != nil { self[.sites, id].purge() }
            }
        }
        return purged
    }
}

/// Recognises purged secrets without holding them, so that an import does not bring them back.
///
/// A fingerprint carries its own key, so it outlasts a change of passphrase and the joining of two vaults.
package struct PurgedSecrets {
    private let fingerprints: Set<Secret>
    private let keys: Set<Secret>

    private static let keySize = 16

    package init(_ records: Records) {
        fingerprints = Set(records[.account].values.compactMap(\.tombstone))
        keys = Set(fingerprints.map { $0[0..<Self.keySize] })
    }

    package func contains(_ generator: Generator) -> Bool {
        keys.contains { fingerprints.contains(Self.fingerprint(generator, key: $0)) }
    }

    /// Reusing a key keeps a look-up to one hash.
    fileprivate var keyForNewFingerprints: Secret {
        keys.first { $0.count == Self.keySize } ?? Sodium.randomSecret(Self.keySize)
    }

    fileprivate static func fingerprint(_ generator: Generator, key: Secret) -> Secret {
        .build {
            $0.append(key)
            $0.append(Sodium.hash(generator.stored, key: key, count: 32))
        }
    }
}
