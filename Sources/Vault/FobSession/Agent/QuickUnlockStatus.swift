import FobOTP
import FobVault

/// What the agent says about the PIN and the fingerprint. It holds nothing that helps to guess the PIN.
package struct QuickUnlockStatus: Equatable, Sendable {
    /// The id of the vault's key when the passphrase was last typed.
    package var keyID: [UInt8] = []
    package var pin: PINDerivation?
    package var hasFingerprint = false
    package var triesLeft = 0
    package var isLocked = false
    /// While locked, the seconds left in which to reopen. Otherwise, the seconds that there will be.
    package var reopenSeconds: UInt64 = 0

    package init() {}

    init(decoding bytes: Secret) throws {
        var reader = ByteReader(bytes)
        keyID = try reader.sized().revealBytes()
        pin = try? ByteReader.read(reader.sized(), with: PINDerivation.init(reading:))
        hasFingerprint = try reader.number(UInt8.self) != 0
        triesLeft = Int(try reader.number(UInt8.self))
        isLocked = try reader.number(UInt8.self) != 0
        reopenSeconds = try reader.number()
    }

    package var encoded: Secret {
        .build {
            $0.append(sized: Secret(keyID))
            $0.append(sized: pin?.encoded ?? Secret([]))
            $0.append(hasFingerprint ? 1 : 0)
            $0.append(UInt8(clamping: triesLeft))
            $0.append(isLocked ? 1 : 0)
            $0.append(bigEndian: reopenSeconds)
        }
    }
}
