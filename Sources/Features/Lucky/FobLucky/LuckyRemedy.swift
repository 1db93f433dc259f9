import FobText

/// What the user can do about a failure that concerns lucky codes.
package enum LuckyRemedy: Remedy {
    case listKinds
    case chooseKinds

    package var advice: String {
        switch self {
        case .listKinds: ""
        case .chooseKinds: "Choose at least one."
        }
    }
}
