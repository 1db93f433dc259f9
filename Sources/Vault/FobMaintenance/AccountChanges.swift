import FobOTP
import FobText
import FobVault

/// How one list of accounts differs from an earlier one. Accounts are named by their labels.
package struct AccountChanges: Equatable, Sendable {
    package let added: [String]
    package let removed: [String]
    package let edited: [String]

    init(from earlier: [Account], to later: [Account]) {
        let earlierByID = earlier.byID
        let laterIDs = Set(later.flatMap(\.ids))
        let pairs = later.map { (now: $0, before: $0.ids.compactMap { earlierByID[$0] }.first) }
        added = pairs.filter { $0.before == nil }.map(\.now.label)
        removed = earlier.filter { laterIDs.isDisjoint(with: $0.ids) }.map(\.label)
        edited = pairs.filter { $0.before?.differsByEdit(from: $0.now) ?? false }.map(\.now.label)
    }

    /// Text such as `Added GitHub (me). Edited Bank (me)`. A long list of names is cut short.
    package var text: String {
        let sentences = [
            added.isEmpty ? nil : "Added \(added.formattedAsList(atMost: 3))",
            removed.isEmpty ? nil : "Removed \(removed.formattedAsList(atMost: 3))",
            edited.isEmpty ? nil : "Edited \(edited.formattedAsList(atMost: 3))",
        ]
        return sentences.compactMap(\.self).joined(separator: ". ").nonBlank
            ?? "No change to accounts"
    }

    var json: JSON { ["added": added, "removed": removed, "edited": edited] }
}

extension Account {
    /// Taking a code raises an HOTP counter, which is not an edit.
    fileprivate func differsByEdit(from other: Account) -> Bool {
        var details = details
        if details.generator.counter != nil, let counter = other.generator.counter {
            details.generator = details.generator.with(counter: counter)
        }
        return details != other.details
    }
}
