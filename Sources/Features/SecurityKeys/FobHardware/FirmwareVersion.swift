/// The version of a key's firmware, or of one of its applets.
public struct FirmwareVersion: Hashable, Comparable, Sendable, CustomStringConvertible {
    public let major: UInt8
    public let minor: UInt8
    public let patch: UInt8

    public init(_ major: UInt8, _ minor: UInt8, _ patch: UInt8 = 0) {
        (self.major, self.minor, self.patch) = (major, minor, patch)
    }

    init?(bytes: [UInt8]?) {
        guard let bytes, bytes.count == 3 else { return nil }
        self.init(bytes[0], bytes[1], bytes[2])
    }

    public var description: String { "\(major).\(minor).\(patch)" }

    public static func < (left: FirmwareVersion, right: FirmwareVersion) -> Bool {
        (left.major, left.minor, left.patch) < (right.major, right.minor, right.patch)
    }

    /// A development key calls itself 0.0.1, and can do everything.
    func isAtLeast(_ other: FirmwareVersion) -> Bool { self >= other || self == FirmwareVersion(0, 0, 1) }
}
