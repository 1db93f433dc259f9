import FobLucky

/// How rare a kind of lucky code is, in the app's words. The first three divide the ultra-rare tier, which has most kinds.
package enum Rarity: String, CaseIterable, Sendable {
    case mythic, legendary, epic, rare, common

    package init(of kind: PatternKind) {
        self =
            switch kind.tier {
            case .ultraRare where kind.odds >= 1_000_000: .mythic
            case .ultraRare where kind.odds >= 500_000: .legendary
            case .ultraRare: .epic
            case .rare: .rare
            case .common: .common
            }
    }

    package var title: String {
        switch self {
        case .mythic: "Mythic"
        case .legendary: "Legendary"
        case .epic: "Epic"
        case .rare: "Rare"
        case .common: "Common"
        }
    }

    package var kinds: [PatternKind] { PatternKind.all.filter { Rarity(of: $0) == self } }
}
