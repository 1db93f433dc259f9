import FobLinux

/// Why a vault, a backup or a sync file could not be read: because of its contents, or because of the system.
package enum VaultFileProblem: Equatable, Sendable {
    case contents(VaultError)
    case missing
    case inaccessible(reason: String)

    package init(_ error: any Error) {
        switch error {
        case let error as VaultError: self = .contents(error)
        case let error as SystemError:
            self = error.isMissingFile ? .missing : .inaccessible(reason: error.cause)
        default: self = .inaccessible(reason: "\(error)")
        }
    }

    /// Says what is wrong with the file that has this name or path.
    package func explanation(forFile file: String) -> String {
        switch self {
        case .contents(let error): error.explanation(forFile: file)
        case .missing: "\(file) is missing."
        case .inaccessible(let reason): "\(file) cannot be read (\(reason))."
        }
    }

    /// A few words for the file's row in a list.
    package var summary: String {
        switch self {
        case .contents(.notAVault): "Empty, or not a Fob vault"
        case .contents(.damaged): "Damaged"
        case .contents(.newerFormat): "Needs a newer Fob"
        case .contents(.tooLarge): "Too large"
        case .contents(.tooCostly): "Too costly to unlock"
        case .contents(.otherKey): "Encrypted with another key"
        case .missing: "Missing"
        case .inaccessible(let reason): "Cannot be read (\(reason))"
        }
    }
}
