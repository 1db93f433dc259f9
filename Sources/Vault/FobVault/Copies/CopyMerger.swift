import FobLinux
import FobText

/// Merges copies into a vault's records. Backups, sync files, joining and recovery all go through it.
///
/// Whatever is taken, ``printResult(holdingFrom:)`` sees that no secret which this computer had is forgotten.
struct CopyMerger {
    var records: Records
    /// What the user is to be told once the result is saved.
    private(set) var notices: [Notice] = []

    private let original: Records
    private let home: RecordID
    /// Each record that this computer has had, as it was before any purge.
    private var everStored: Records

    /// A site accepts a code only a few steps ahead, so a thief's counter could otherwise spoil an account for good.
    private static let untrustedCounterLimit: UInt64 = 50

    init(_ records: Records, home: RecordID) {
        self.records = records
        self.home = home
        original = records
        everStored = records
    }

    /// - Parameter isOwn: Whether this computer had what the copy has, so that a purge of it can be undone here.
    mutating func merge(_ copy: Records, trusting trust: Trust, isOwn: Bool = false) {
        if isOwn { remember(copy) }
        switch trust {
        case .everything:
            records.merge(copy)
        case .allButUnlockMethods:
            let known = records[.unlockMethod]
            records.merge(
                copy.filterRecords { kind, id, record in
                    kind != .unlockMethod || record.isPurged || known[id] != nil
                        || copy.isOwn(unlockMethod: id)
                })
        case .additions:
            records.addWhatIsMissing(from: copy)
            takeCounters(from: copy, atMost: isOwn ? .max : Self.untrustedCounterLimit)
        case .counters:
            takeCounters(from: copy, atMost: Self.untrustedCounterLimit)
        case .nothing:
            break
        }
    }

    /// Merges a copy whose key is about to replace the vault's.
    mutating func join(
        _ copy: Records, keys theirs: VaultKeys, leaving ours: VaultKeys, trusting trust: Trust
    ) {
        let isSameVault = theirs.vaultID == ours.vaultID
        // Ways in that the copy lacks are another vault's, or ones that a thief of the old key could have made.
        for slot in records.unlockMethods where copy[.unlockMethod][slot.id] == nil {
            if !isSameVault {
                records.revoke(slot)
            } else if !records.isOwn(unlockMethod: slot.id) {
                records.distrust(slot)
            }
        }
        if !isSameVault {
            let ourKeys = Set([ours.dataKey] + records.retiredKeys)
            separateSharedIDs(
                from: copy, hasMetBefore: !ourKeys.isDisjoint(with: [theirs.dataKey] + copy.retiredKeys))
        }
        merge(copy, trusting: trust)
    }

    mutating func addNotice(_ text: String, remedy: NoticeRemedy? = nil) {
        let notice = Notice(text, remedy: remedy)
        if !notices.contains(notice) { notices.append(notice) }
    }

    /// Call once every copy has been taken.
    mutating func finish(holdingFrom time: UnixTime) {
        records.revokeDuplicatesOfRevokedMethods()
        holdWhatWasPurged(from: time)
        records.mergeHoldsIntoReplacements()
        if !original.isEmpty { reportChangedUnlockMethods() }
    }

    private mutating func remember(_ copy: Records) {
        for (kind, id, record) in copy.all where !record.isPurged {
            if everStored.hasUnpurged(kind, id) {
                everStored[kind, id].merge(record)
            } else {
                everStored[kind, id] = record
            }
        }
    }

    private mutating func takeCounters(from copy: Records, atMost limit: UInt64) {
        for label in records.raiseCounters(from: copy, byAtMost: limit) {
            addNotice(
                "A file that Fob does not trust has a far higher counter for \(label), which was not taken.",
                remedy: .importUntrustedFile
            )
        }
    }

    /// Two vaults can have a record with the same id, through an import or a restore. What was done to it in
    /// one of them before they joined is not done to the other's.
    private mutating func separateSharedIDs(from copy: Records, hasMetBefore: Bool) {
        let livingThere = records.tombstones.filterRecords { kind, id, _ in
            kind.holdsSecrets && copy.hasUnpurged(kind, id)
        }
        records = records.filterRecords { kind, id, _ in livingThere[kind][id] == nil }
        records.reopenPurges(Set(livingThere.all.map(\.id)), in: home)
        // The computer that joined first has moved the records already.
        guard !hasMetBefore else { return }
        let removedThere = Set(
            records.all.filter { kind, id, ours in
                let theirs = copy[kind, id]
                let isTrashedOnlyThere = theirs.trashedAt != nil && ours.trashedAt == nil
                return kind.holdsSecrets && !ours.isPurged && (theirs.isPurged || isTrashedOnlyThere)
            }.map(\.id))
        let moving = records.filterRecords { _, id, record in removedThere.contains(id) && !record.isPurged }
        records = records.filterRecords { _, id, _ in !removedThere.contains(id) }
        for (kind, id, record) in moving.all {
            var newID = id.next
            while records[kind][newID] != nil || copy[kind][newID] != nil { newID = newID.next }
            records[kind, newID].merge(record)
            records.finalizePurge(id, in: home)
        }
    }

    private mutating func holdWhatWasPurged(from time: UnixTime) {
        var purged: [RecordID: Records] = [:]
        for (kind, id, _) in records.tombstones.all
        where kind.holdsSecrets && everStored.hasUnpurged(kind, id) {
            if !records.isPurgeFinal(id, in: home) {
                purged[id, default: Records()][kind, id] = everStored[kind, id]
            }
        }
        var labels: [String] = []
        for (id, lost) in purged.sorted(by: { $0.key < $1.key }) {
            // It may have had the highest counter of a secret that another record still uses.
            _ = records.raiseCounters(from: lost, byAtMost: .max)
            if records.hasBroughtBack(id, from: lost)
                || records.missedAnImport(of: lost[.passkey, id], id: id)
            {
                records.mergeIntoReplacement(lost, from: id)
            } else if records.hold(lost, id: id, in: home, since: time), let label = lost.heldLabel {
                labels.append(label)
            }
        }
        guard !labels.isEmpty else { return }
        let list = labels.formattedAsList(atMost: 10)
        addNotice(
            "Purged on another computer: \(list). That can be undone for \(HeldRecord.lifetimeInDays) days.",
            remedy: .restorePurged)
    }

    private mutating func reportChangedUnlockMethods() {
        for slot in original.unlockMethods where !records.hasUnpurged(.unlockMethod, slot.id) {
            addNotice(slot.removalNotice)
        }
        for slot in records.unlockMethods where original[.unlockMethod][slot.id] == nil {
            addNotice(slot.additionNotice)
        }
        if original.needsNewRecoveryCode,
            records.recoveryMethods.contains(where: { original[.unlockMethod][$0.id] == nil })
        {
            records.needsNewRecoveryCode = false
        }
        if !original.recoveryMethods.isEmpty, records.recoveryMethods.isEmpty {
            if original.recoveryMethods.contains(where: records.expectsReplacement) {
                records.needsNewRecoveryCode = true
            }
            addNotice("That leaves no recovery code.", remedy: .issueRecoveryCodeUnlessShown)
        } else if records.needsNewRecoveryCode, !original.needsNewRecoveryCode {
            addNotice("A recovery code was dropped for safety.", remedy: .issueRecoveryCodeUnlessShown)
        }
    }
}
