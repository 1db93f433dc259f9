import FobLinux
import FobOTP
import FobText
import FobUnicode

/// The files that hold a password in place of a prompt.
package enum PasswordFile: Sendable {
    case password
    /// The file that `FOB_PASSPHRASE_FILE` names.
    case passphrase
    case pin
    case newPIN

    /// The message never gives the path, because people put the password itself where the path belongs.
    fileprivate func unreadableMessage(cause: String) -> Message {
        switch self {
        case .password: "Cannot read the password file: \(cause)."
        case .passphrase: "Cannot read FOB_PASSPHRASE_FILE: \(cause)."
        case .pin: "Cannot read the PIN's file: \(cause)."
        case .newPIN: "Cannot read the new PIN's file: \(cause)."
        }
    }
}

extension Path {
    /// The first line of this file, which holds a passphrase, a password or a PIN.
    package func readPassword(as file: PasswordFile = .password) throws -> Secret {
        do {
            return try TextFile.firstLine(open().readAll(limit: 1 << 20))
        } catch let error as SystemError {
            throw Failure(
                file.unreadableMessage(cause: error.cause), code: .locked, remedy: PromptRemedy.giveFilePath)
        }
    }
}
