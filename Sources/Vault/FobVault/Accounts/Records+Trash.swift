import FobLinux
import FobOTP

extension Records {
    package mutating func trash(_ account: Account, at time: UnixTime) throws {
        change(try refreshed(account)) { $0.trashedAt = time }
    }

    package mutating func untrash(_ account: Account) throws -> Account {
        change(try refreshed(account)) { $0.trashedAt = nil }
        return accounts.active[id: account.id] ?? account
    }

    /// Purges the `candidates` that are still in the trash, and returns them.
    package mutating func purge(_ candidates: [Account]) -> [Account] {
        let ids = Set(candidates.flatMap(\.ids))
        let before = accounts
        let purged = before.trashed.filter { !ids.isDisjoint(with: $0.ids) }
        // A purged record may hold the highest counter of a secret that another record still uses, so that
        // counter is copied to all of them first.
        let secrets = Set(purged.map(\.generator.secret))
        for account in before.all where secrets.contains(account.generator.secret) {
            if let counter = account.generator.counter {
                change(account) { $0[counter: AccountField.counter] = counter }
            }
        }
        keepBackupCodes(of: purged, among: before.all)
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
