/// The version of a key's firmware, or of one of its applets.
public struct FirmwareVersion: Hashable, Comparable, Sendable, CustomStringConvertible {
    /// The 5 of 5.7.1.
    public let major: UInt8
    /// The 7 of 5.7.1.
    public let minor: UInt8
    /// The 1 of 5.7.1.
    public let patch: UInt8

    /// Makes a version from its three numbers.
    public init(_ major: UInt8, _ minor: UInt8, _ patch: UInt8 = 0) {
        self.major = major
        self.minor = minor
        self.patch = patch
    }

    init?(bytes: [UInt8]?) {
        guard let bytes, bytes.count == 3 else { return nil }
        self.init(bytes[0], bytes[1], bytes[2])
    }

    /// The version with dots, such as `5.7.1`.
    public var description: String { "\(major).\(minor).\(patch)" }

    /// Whether `left` is the older version.
    public static func < (left: FirmwareVersion, right: FirmwareVersion) -> Bool {
        (left.major, left.minor, left.patch) < (right.major, right.minor, right.patch)
    }
}

/// The features and bugs of each YubiKey firmware.
extension FirmwareVersion {
    /// A development key reports 0.0.1, and has every feature.
    func isAtLeast(_ other: FirmwareVersion) -> Bool { self >= other || self == FirmwareVersion(0, 0, 1) }

    var isYubiKey4FIPS: Bool { major == 4 && minor == 4 }
    var supportsTouch: Bool { isAtLeast(FirmwareVersion(4, 2)) }
    var supportsSHA512: Bool { isAtLeast(FirmwareVersion(4, 3, 1)) && !isYubiKey4FIPS }
    var supportsRenaming: Bool { isAtLeast(FirmwareVersion(5, 3)) }

    /// Whether adding an account erases any other whose id starts with the new id.
    var overwritesLongerNames: Bool { (FirmwareVersion(4, 0)...FirmwareVersion(4, 3, 4)).contains(self) }

    /// Whether a command that comes soon after a long reply is garbled.
    var garblesCommandsOverUSB: Bool { (FirmwareVersion(4, 2)...FirmwareVersion(4, 2, 6)).contains(self) }
}
