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

extension Failure.Code {
    package static let noKindChosen = Failure.Code("noKindChosen")
    package static let notALuckyCode = Failure.Code("notALuckyCode")
    package static let codeNotShownRecently = Failure.Code("codeNotShownRecently")
}
