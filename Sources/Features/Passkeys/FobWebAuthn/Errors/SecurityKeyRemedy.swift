import FobText

/// What the user can do when a security key needs an answer, and there is nobody to ask.
package enum SecurityKeyRemedy: Remedy {
    case setPIN
    case changePIN
    case supplyPIN
    case supplyNewPIN
    /// The failure's details list the accounts.
    case chooseAccount

    package var advice: String {
        switch self {
        case .setPIN: "Set a PIN on the key first."
        case .changePIN: "Change the key's PIN first."
        case .supplyPIN, .supplyNewPIN: ""
        case .chooseAccount: "Choose one of them."
        }
    }
}

extension Failure.Code {
    /// The security key has none of the credentials that were asked for.
    package static let noPasskeyOnKey = Failure.Code("noPasskeyOnKey", category: .noSingleMatch)
}
