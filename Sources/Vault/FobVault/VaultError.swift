import FobLinux
import FobText

/// Why a vault file did not open.
package enum VaultError: Error, Equatable {
    case notAVault
    case damaged(String)
    case newerFormat(version: UInt16)
    case tooLarge
    case tooCostly
    /// The file is sealed under another data key.
    case otherKey

    /// Completes "The file …".
    package var cause: String {
        switch self {
        case .notAVault: "is empty or is not a Fob vault"
        case .damaged(let part): "is damaged (\(part))"
        case .newerFormat(let version): "has format \(version), which needs a newer Fob"
        case .tooLarge: "is larger than \(ByteSize.formatted(VaultFile.sizeLimit)), the limit"
        case .tooCostly:
            "demands more than \(ByteSize.formatted(KeyDerivationCost.limit.bytes)) or \(KeyDerivationCost.limit.passes) passes "
                + "to check a passphrase, the limit"
        case .otherKey: "is sealed under another key"
        }
    }

    /// Completes "The file …" for any error met while reading one.
    package static func cause(of error: any Error) -> String {
        if let error = error as? SystemError {
            return error.isMissingFile ? "is missing" : "cannot be read (\(error.cause))"
        }
        return (error as? VaultError)?.cause ?? "cannot be read (\(error))"
    }
}
