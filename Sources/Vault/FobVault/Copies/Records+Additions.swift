import FobOTP
import FobText

/// What can be taken from a copy that a thief may have written.
extension Records {
    /// These say who gets codes or how Fob behaves, which only a trusted copy may decide.
    private static let trustedOnlyKinds: Set = ["sites", "settings", "lucky", "device"]

    /// Takes the records and fields that are missing here. Nothing is changed, trashed or purged.
    mutating func addWhatIsMissing(from copy: Records) {
        for (kind, id, record) in copy.shared.all
        where kind.holdsSecrets && !Self.trustedOnlyKinds.contains(kind.name) && !record.isPurged {
            if self[kind][id] == nil {
                self[kind, id] = record
            } else {
                self[kind, id].addMissingFields(from: record)
            }
        }
    }

    /// Takes what only `copy` has, if that is a copy of this very vault. The user has asked, so any counter will do.
    package mutating func rescue(from copy: Records) {
        // Every vault starts with a slot, whose record stays even when it is revoked.
        guard copy[.unlockMethod].keys.contains(where: { self[.unlockMethod][$0] != nil }) else { return }
        addWhatIsMissing(from: copy)
        _ = raiseCounters(from: copy, byAtMost: .max)
    }

    /// Whether `copy` has an account, passkey, note or higher counter that would be lost with it.
    func lacksSomething(of copy: Records) -> Bool {
        var merged = self
        merged.rescue(from: copy)
        return merged != self
    }

    /// Returns the labels of those whose counter in `copy` is further ahead than `limit`, and was left.
    mutating func raiseCounters(from copy: Records, byAtMost limit: UInt64) -> [String] {
        var tooFar: [String] = []
        let theirs = copy.accounts.all.map(\.generator).filter { $0.counter != nil }
        let highest = Dictionary(theirs.map { ($0.secret, $0.counter ?? 0) }, uniquingKeysWith: max)
        for account in highest.isEmpty ? [] : accounts.all {
            guard let ours = account.generator.counter, let counter = highest[account.generator.secret],
                counter > ours
            else { continue }
            if counter - ours > limit {
                tooFar.append(account.label)
            } else {
                change(account) { $0[counter: AccountField.counter] = counter }
            }
        }
        for (id, record) in copy.unpurged(.passkey) where hasUnpurged(.passkey, id) {
            let counter = record[counter: "counter"]
            if counter <= self[.passkey, id][counter: "counter"].addingSaturating(limit) {
                self[.passkey, id][counter: "counter"] = counter
            }
        }
        return tooFar
    }
}
