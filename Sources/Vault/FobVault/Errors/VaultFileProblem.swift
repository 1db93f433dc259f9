import FobLinux

/// Why a vault, a backup or a sync file could not be read: because of its contents, or because of the system.
package enum VaultFileProblem: Equatable, Sendable {
    case contents(VaultError)
    case missing
    /// A system call failed, for a reason such as "permission denied".
    case inaccessible(systemReason: String)
    /// Reading failed in another way, which the whole sentences describe.
    case other(description: String)

    package init(_ error: any Error) {
        switch error {
        case let error as VaultError: self = .contents(error)
        case let error as SystemError:
            self = error.isMissingFile ? .missing : .inaccessible(systemReason: error.cause)
        default: self = .other(description: "\(error)")
        }
    }

    /// Says what is wrong with the file that has this name or path.
    package func explanation(forFile file: String) -> String {
        switch self {
        case .contents(let error): error.explanation(forFile: file)
        case .missing: "\(file) is missing."
        case .inaccessible(let reason): "Cannot read \(file): \(reason)."
        case .other(let description): "\(file) cannot be read. \(description)"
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
        case .other: "Cannot be read"
        }
    }
}
