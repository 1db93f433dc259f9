import FobText

/// What the user can do when an account has no code that fits a request, or a site rejects its codes.
package enum CodeRemedy: Remedy {
    case askForShorterTime
    case setClock
    case setParameters
    case checkCodeAndAccount
    case checkOrEnrollAgain

    package var advice: String {
        switch self {
        case .askForShorterTime: "Ask for a shorter time."
        case .setClock: "Turn on automatic date and time in the system's settings."
        case .setParameters: "Edit the account to use those."
        case .checkCodeAndAccount: "Check the code and the account."
        case .checkOrEnrollAgain:
            "Check the code, the account and today's date. If all are right, enroll at the site again."
        }
    }
}
