import FobOTP
import FobText
import FobVault

/// One change that a phone made to an entry.
struct Edit {
    let value: EntryValue
    /// Whether the value, a tag or a site, was removed.
    var isRemoval = false
    /// Whether the vault has changed the same field to a value that the phone has not seen.
    var isConflict = false

    /// The three-way comparison. Without a base, nothing counts as removed and every difference is a conflict.
    ///
    /// - Parameter replaced: The values that the phone itself has replaced since it got these bases.
    static func all(in entry: EntryValues, bases: [MergeBase], vault: EntryValues, replaced: Set<EntryValue>)
        -> [Edit]
    {
        func wasSeen(_ value: EntryValue) -> Bool {
            !bases.isEmpty && (replaced.contains(value) || bases.allSatisfy { $0.contains(value) })
        }
        var edits: [Edit] = []
        for field in EntryValue.Field.allCases where field != .secret && field != .trashed {
            let theirs = entry[list: field].map { EntryValue(field, $0) }
            let ours = vault[list: field].map { EntryValue(field, $0) }
            for value in theirs where !bases.contains(where: { $0.contains(value) }) {
                guard !bases.isEmpty || !ours.contains(value) else { continue }
                let isConflict = !field.isList && ours != theirs && !ours.allSatisfy(wasSeen)
                edits.append(Edit(value: value, isConflict: isConflict))
            }
            guard field.isList else { continue }
            edits += ours.filter { !theirs.contains($0) && wasSeen($0) }.map {
                Edit(value: $0, isRemoval: true)
            }
        }
        return edits
    }

    /// The names under which the vault remembers the edit. From a later base, the same edit is a new one.
    func names(from bases: [MergeBase]) -> [String] {
        (bases.isEmpty ? [""] : bases.map(\.key)).map {
            "\($0) \(isRemoval ? "-" : "+")\(value.field.rawValue)=\(value.text)"
        }
    }

    /// In a conflict the vault's value stays, and the phone's is added to the note.
    ///
    /// - Parameter icon: The entry's icon.
    func apply(to details: inout AccountDetails, icon: () -> [UInt8]?) {
        let text = value.text
        switch value.field {
        case .note where isConflict: details.addToNote(text)
        case .note: details.note = text
        case .title where isConflict: if !text.isEmpty { details.addToNote("Title on the phone: \(text)") }
        case .title: details.issuer = text
        case .name where isConflict: if !text.isEmpty { details.addToNote("Name on the phone: \(text)") }
        case .name: details.name = text
        case .icon where isConflict && details.icon != nil: break
        case .icon where text.isEmpty: details.icon = nil
        case .icon: if let image = icon(), MirroredItem.isUsableIcon(image) { details.icon = Secret(image) }
        case .tag where isRemoval: details.tags.removeAll { EntryValues.tag($0) == text }
        case .tag: if !details.tags.map(EntryValues.tag).contains(text) { details.tags.append(text) }
        case .site where isRemoval: details.sites.removeAll { $0.description == text }
        case .site:
            if let site = Site(found: text), !details.sites.contains(site) { details.sites.append(site) }
        case .secret, .trashed, .backupFlags: break
        }
    }
}

extension AccountDetails {
    fileprivate mutating func addToNote(_ text: String) {
        guard !text.isEmpty, !note.contains(text) else { return }
        note = note.isEmpty || text.contains(note) ? text : "\(note)\n\n\(text)"
    }
}
