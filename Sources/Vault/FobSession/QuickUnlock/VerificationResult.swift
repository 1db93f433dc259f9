import FobOTP
import FobText
import FobVault

/// The outcome of one attempt to verify the user.
package enum VerificationResult: Equatable, Sendable {
    case verified
    /// The text was not tried as a PIN. `resemblesPIN` says that it was probably meant as one.
    case wrongPassphrase(resemblesPIN: Bool)
    case wrongPIN(triesLeft: Int)
    case wrongFinger(triesLeft: Int)
    /// Waiting for a finger again would fail in the same way, until something changes.
    case readerFailed(FingerprintProblem)
    /// The fingerprint stopped being accepted, as after a lock.
    case needsPassphrase

    init(wrongPassphrase typed: Secret) {
        self = .wrongPassphrase(resemblesPIN: (try? PIN(typed))?.isNumeric ?? false)
    }

    /// What to tell the user, unless they were verified.
    package var message: Message? {
        switch self {
        case .verified: nil
        case .wrongPassphrase(resemblesPIN: true): "Wrong passphrase. A PIN does not work here."
        case .wrongPassphrase: Message("Wrong passphrase.").suggesting(CommonRemedy.tryAgain)
        case .wrongPIN(let triesLeft): "Wrong PIN. \(Self.outlook(triesLeft))"
        case .wrongFinger(let triesLeft): "The fingerprint did not match. \(Self.outlook(triesLeft))"
        case .readerFailed(let problem): problem.message
        case .needsPassphrase: "The passphrase is needed now."
        }
    }

    static func outlook(_ triesLeft: Int) -> String {
        switch triesLeft {
        case 0: "The passphrase is needed now."
        case 1: "1 try is left."
        default: "\(triesLeft) tries are left."
        }
    }
}
