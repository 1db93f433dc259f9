import FobText

/// What the user can do about a passphrase or recovery code that cannot be used.
package enum PassphraseRemedy: Remedy {
    case useShorter
    case useUTF8
    case checkEachGroup
    case chooseDifferent
    case freeMemory
    case useThatCodeOrMoveFolder

    package var advice: String {
        switch self {
        case .useShorter: "Use a shorter one."
        case .useUTF8: "Set the terminal to UTF-8 and try again."
        case .checkEachGroup: "Check each group and try again."
        case .chooseDifferent: "Choose a different one."
        case .freeMemory: "Free some and try again."
        case .useThatCodeOrMoveFolder:
            "Use that one. If yours is newer, or is another vault's, move that folder away and try again."
        }
    }
}
