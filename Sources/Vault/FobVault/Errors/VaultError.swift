import FobLinux
import FobText

/// Why the contents of a vault file could not be used.
package enum VaultError: Error, Equatable {
    package enum Damage: Equatable, Sendable {
        case wrongLength
        case headerTooLong
        case headerChecksum
        case tooManyKeySlots
        case noPassphraseSlot
        case impossibleKeyDerivation
        case truncated
        case fileChecksum
        case accountsSection
        case extrasSection
        /// A file that was read back is not the one that was just written.
        case headerChanged

        fileprivate var explanation: String {
            switch self {
            case .wrongLength: "A length in it is wrong."
            case .headerTooLong: "Its header is too long."
            case .headerChecksum: "Its header fails its checksum."
            case .tooManyKeySlots: "It has too many key slots."
            case .noPassphraseSlot: "It has no passphrase slot."
            case .impossibleKeyDerivation: "Its key derivation settings are invalid."
            case .truncated: "It is cut short."
            case .fileChecksum: "It fails its checksum."
            case .accountsSection: "Its accounts section fails its check."
            case .extrasSection: "Its extras section fails its check."
            case .headerChanged: "Its header changed."
            }
        }
    }

    case notAVault
    case damaged(Damage)
    case newerFormat(version: UInt16)
    case tooLarge
    case tooCostly
    /// The file is encrypted with another data key.
    case otherKey

    /// Says what is wrong with the file that has this name or path.
    package func explanation(forFile file: String) -> String {
        switch self {
        case .notAVault: return "\(file) is empty or is not a Fob vault."
        case .damaged(let damage): return "\(file) is damaged. \(damage.explanation)"
        case .newerFormat(let version): return "\(file) has format \(version), which needs a newer Fob."
        case .tooLarge: return "\(file) is larger than \(ByteSize.formatted(VaultFile.sizeLimit)), the limit."
        case .tooCostly:
            let memory = ByteSize.formatted(KeyDerivationCost.limit.bytes)
            let passes = KeyDerivationCost.limit.passes
            return "\(file) demands more than \(memory) or \(passes) passes to check a passphrase, the limit."
        case .otherKey: return "\(file) is encrypted with another key."
        }
    }
}
