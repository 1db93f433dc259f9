import FobOTP
import FobText

/// The passwords that the user can be asked to choose.
package enum NewPassword: Sendable {
    /// The vault's passphrase.
    case passphrase
    /// The PIN that stands in for the passphrase on this computer.
    case pin
    case exportPassword
    /// The password of the file that a phone reads.
    case mirrorPassword
    /// The password that protects a security key's accounts.
    case securityKeyPassword
    /// The PIN that protects a security key's passkeys.
    case securityKeyPIN

    fileprivate var prompt: String {
        switch self {
        case .passphrase: "New passphrase"
        case .pin: "New PIN"
        case .exportPassword: "New password for the export"
        case .mirrorPassword: "New password for the mirror"
        case .securityKeyPassword: "New password for the key"
        case .securityKeyPIN: "New PIN for the key"
        }
    }

    fileprivate var confirmationPrompt: String {
        switch self {
        case .passphrase: "Confirm passphrase"
        case .exportPassword, .mirrorPassword, .securityKeyPassword: "Confirm password"
        case .pin, .securityKeyPIN: "Confirm PIN"
        }
    }

    fileprivate var emptyMessage: Message {
        switch self {
        case .passphrase: "The passphrase cannot be empty. Nothing was changed."
        case .exportPassword, .mirrorPassword, .securityKeyPassword:
            "The password cannot be empty. Nothing was changed."
        case .pin, .securityKeyPIN: "The PIN cannot be empty. Nothing was changed."
        }
    }

    fileprivate var retryMessage: Message {
        switch self {
        case .passphrase: "The passphrases do not match."
        case .exportPassword, .mirrorPassword, .securityKeyPassword: "The passwords do not match."
        case .pin, .securityKeyPIN: "The PINs do not match."
        }
    }

    fileprivate var mismatchMessage: Message {
        switch self {
        case .passphrase: "The passphrases did not match. Nothing was changed."
        case .exportPassword, .mirrorPassword, .securityKeyPassword:
            "The passwords did not match. Nothing was changed."
        case .pin, .securityKeyPIN: "The PINs did not match. Nothing was changed."
        }
    }
}

extension Prompter {
    /// Asks for a new password twice, since a typing mistake would lock the user out.
    package func askNew(_ password: NewPassword) throws -> Secret {
        for attempt in 1...Self.attemptLimit {
            let answer = try askHidden(password.prompt)
            guard !answer.isEmpty else { throw Failure(password.emptyMessage) }
            if try askHidden(password.confirmationPrompt) == answer { return answer }
            if attempt < Self.attemptLimit { tell(password.retryMessage.suggesting(CommonRemedy.tryAgain)) }
        }
        throw Failure(password.mismatchMessage)
    }
}
