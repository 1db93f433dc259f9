extension PatternKind {
    /// How rare a kind is. The raw values appear in JSON and on the command line.
    package enum Tier: String, CaseIterable, Sendable {
        case ultraRare = "ultra-rare"
        case rare = "rare"
        case common = "common"

        package var title: String {
            switch self {
            case .ultraRare: "Ultra-rare"
            case .rare: "Rare"
            case .common: "Common"
            }
        }

        var isChosenByDefault: Bool { self != .common }

        fileprivate var toggleTitle: String {
            switch self {
            case .ultraRare: "All ultra-rare kinds"
            case .rare: "All rare kinds"
            case .common: "All common kinds"
            }
        }
    }

    /// What sort of pattern a kind is. The raw values appear in JSON and on the command line.
    package enum Family: String, CaseIterable, Sendable {
        case math = "maths"
        case physics = "physics"
        case round = "round"
        case repetition = "repetition"
        case sequence = "sequence"

        package var title: String {
            switch self {
            case .math: "Math"
            case .physics: "Physics"
            case .round: "Round"
            case .repetition: "Repetition"
            case .sequence: "Sequence"
            }
        }

        fileprivate var toggleTitle: String {
            switch self {
            case .math: "All math kinds"
            case .physics: "All physics kinds"
            case .round: "All round kinds"
            case .repetition: "All repetition kinds"
            case .sequence: "All sequence kinds"
            }
        }
    }

    /// The kinds of one tier or one family.
    package struct Group: Equatable, Sendable {
        package let title: String
        /// The label of a switch that chooses the whole group.
        package let toggleTitle: String
        package let kinds: [PatternKind]
    }

    /// How a list of kinds is divided into sections.
    package enum Grouping: String, CaseIterable, Sendable {
        case tier = "tier"
        case family = "family"

        package var groups: [Group] {
            switch self {
            case .tier:
                Tier.allCases.map { tier in
                    Group(
                        title: tier.title, toggleTitle: tier.toggleTitle,
                        kinds: PatternKind.all.filter { $0.tier == tier })
                }
            case .family:
                Family.allCases.map { family in
                    Group(
                        title: family.title, toggleTitle: family.toggleTitle,
                        kinds: PatternKind.all.filter { $0.family == family })
                }
            }
        }
    }

    /// The words that ``matching(_:)`` knows, for help and completion.
    package static let selectors =
        all.map(\.name) + Tier.allCases.map(\.rawValue) + Family.allCases.map(\.rawValue) + ["all"]

    private static let selectorAliases = ["π": "pi", "math": Family.math.rawValue]

    /// The kinds that a word selects. The word is a kind, a tier, a family or `all`; any other selects none.
    package static func matching(_ word: String) -> [PatternKind] {
        let selector = selectorAliases[word.lowercased()] ?? word.lowercased()
        return all.filter { [$0.name, $0.tier.rawValue, $0.family.rawValue, "all"].contains(selector) }
    }
}
