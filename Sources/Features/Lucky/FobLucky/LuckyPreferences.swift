import FobVault

/// Which kinds the user cares about, and which accounts are muted. These are stored in the vault, so they sync.
package struct LuckyPreferences: Hashable, Sendable {
    fileprivate var record = Record()

    package init() {}

    package var chosenKinds: Set<PatternKind> { Set(PatternKind.all.filter(isChosen)) }

    package func isChosen(_ kind: PatternKind) -> Bool {
        Bool(record[text: "kind:\(kind.name)"]) ?? kind.tier.isChosenByDefault
    }

    /// Chooses kinds or turns them off. Passing `nil` restores the default.
    package mutating func set(_ kinds: some Sequence<PatternKind>, chosen: Bool?) {
        for kind in kinds { record[text: "kind:\(kind.name)"] = chosen.map(String.init) ?? "" }
    }

    package func isMuted(_ account: Account) -> Bool { account.ids.contains { record[flag: "mute:\($0)"] } }

    package mutating func set(_ account: Account, muted: Bool) {
        for id in account.ids { record[flag: "mute:\(id)"] = muted }
    }

    /// The kind of an account's code, if it has one that is chosen.
    package func chosenKind(of code: String, from account: Account) -> PatternKind? {
        guard account.generator.canBeLucky, let kind = PatternKind(of: code), isChosen(kind) else {
            return nil
        }
        return kind
    }
}

extension Records {
    private static let luckyPreferencesKind = RecordKind("lucky", flags: .withAccounts)

    package var luckyPreferences: LuckyPreferences {
        get {
            var preferences = LuckyPreferences()
            preferences.record = self[Self.luckyPreferencesKind, .only]
            return preferences
        }
        set { self[Self.luckyPreferencesKind, .only] = newValue.record }
    }
}
