import FobTransfer

/// An account or a passkey as one version of an entry has it, with the bases that it was edited from.
struct EntryVersion {
    let entry: Entry
    let item: MirroredItem
    private(set) var values: EntryValues
    /// Oldest first. There are none if the entry is new, or if an app has dropped its custom data.
    fileprivate(set) var bases: [MergeBase]

    init(_ entry: Entry, item: MirroredItem, values: EntryValues, log: EntryLog) {
        self.entry = entry
        self.item = item
        self.values = values
        let written = entry.bases(of: values[.secret])
        bases = written.isEmpty ? log.firstBases(of: values[.secret]) : written

        // A passkey's name is in two fields, and the apps show the one that is not the passkey's own.
        guard item.kind == .passkey, entry.userNameIsPasskeys,
            written.contains(where: { $0.contains(EntryValue(.name, values[.name])) })
        else { return }
        self.values[.name] = entry[FieldName.user] ?? ""
    }

    /// The base that this version still equals, if nobody has edited it.
    var uneditedBase: MergeBase? {
        bases.first { $0 == MergeBase(values, of: entry.id, revision: $0.revision) }
    }

    /// Whether the entry has gone back to a version that Fob has since replaced. A stale file would lack the later
    /// version. An app's merge can leave the same traces, so this is no proof that the user wants the old values.
    var isRestoredFromHistory: Bool {
        guard bases.count == 1, let base = uneditedBase else { return false }
        return entry.history.flatMap { $0.bases(of: values[.secret]) }.contains {
            $0.revision > base.revision
        }
    }

    /// What the phone has changed in this version.
    ///
    /// - Parameter firstBases: What the entry said when it arrived, if the phone made it.
    func edits(after earlier: ArraySlice<EntryVersion>, firstBases: [MergeBase], vault: EntryValues) -> [Edit]
    {
        guard bases.count != 1 || uneditedBase == nil else { return [] }
        func earlierValues(with bases: [MergeBase]) -> Set<EntryValue> {
            Set(earlier.filter { $0.bases == bases }.flatMap(\.values.all))
        }
        let edits = Edit.all(in: values, bases: bases, vault: vault, replaced: earlierValues(with: bases))
        guard !firstBases.isEmpty, bases != firstBases else { return edits }

        // If the phone edits its entry before it has a base, KeePassDX's merge gives it only Fob's. Then it seems to
        // undo all that the vault has changed, besides making its own edit.
        let phonesValues = earlierValues(with: firstBases)
        func isPhones(_ value: EntryValue) -> Bool {
            phonesValues.contains(value) || firstBases.contains { $0.contains(value) }
        }
        let hasVaultsValue = values.all.contains { value in
            !isPhones(value) && bases.contains { $0.contains(value) }
        }
        let newEdits = edits.filter { $0.isRemoval == isPhones($0.value) }
        let hasOwnEdit = !newEdits.isEmpty || entry.foreignData != earlier.last?.entry.foreignData
        return hasOwnEdit && !hasVaultsValue ? newEdits : edits
    }
}

extension [EntryVersion] {
    /// The version at this index, if it has changes that an app's merge dropped from the later ones.
    ///
    /// Of two versions, a merge keeps the later and puts the other into the history.
    func lostVersion(at index: Int, log: EntryLog) -> EntryVersion? {
        var version = self[index]
        let later = self[(index + 1)...]
        // The winner has no such item, as when the user had just added a passkey to an account's entry.
        if later.isEmpty { return version }
        if let base = version.bases.first, !later.contains(where: { $0.bases.contains(base) }) {
            return version
        }
        // What Fob wrote comes right after it, and not because the user changed something back.
        guard let next = later.first?.uneditedBase,
            !self[...index].contains(where: { $0.uneditedBase == next })
        else { return nil }
        // KeePassDX gives the loser the winner's base too.
        version.bases.removeAll { $0 == next }
        if version.bases.isEmpty { version.bases = log.firstBases(of: version.values[.secret]) }
        return version
    }
}
