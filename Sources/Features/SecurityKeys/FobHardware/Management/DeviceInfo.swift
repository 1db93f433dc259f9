import FobText

/// What a YubiKey says of itself.
public struct DeviceInfo: Hashable, Sendable {
    /// Such as `YubiKey 5C NFC`.
    public let model: String
    public let version: FirmwareVersion
    /// `nil` if the key hides it.
    public let serial: UInt32?
    public let isFIPS: Bool
    /// Those over which its one-time codes are turned on.
    public let oathTransports: Set<CardTransport>

    /// How many accounts it holds.
    package var capacity: Int { version.isAtLeast(FirmwareVersion(5, 7)) ? 64 : 32 }

    init(_ items: [TLV], selected: FirmwareVersion?) throws(KeyError) {
        guard
            let version = try Self.preReleaseVersion(in: items) ?? FirmwareVersion(bytes: items[tag: 5])
                ?? selected
        else { throw .malformedReply }
        let shape = items[tag: 4]?.first ?? 0
        func hasOATH(_ tag: UInt8) -> Bool { UInt32(bigEndian: items[tag: tag] ?? []) & 0x20 != 0 }
        self.version = version
        serial = items[tag: 2].map(UInt32.init(bigEndian:)).flatMap { $0 == 0 ? nil : $0 }
        isFIPS = shape & 0x80 != 0 || (version.major, version.minor) == (4, 4)
        // Firmware 4 gets wrong what is turned on, so what it supports must do.
        oathTransports = Set(
            [hasOATH(version.major == 4 ? 1 : 3) ? .usb : nil, hasOATH(0x0E) ? CardTransport.nfc : nil]
                .compactMap(\.self))

        let isSecurityKey = shape & 0x40 != 0
        let body = [2: " Nano", 3: "C", 4: "C Nano", 5: "Ci"][shape & 0xF] ?? ""
        let family =
            isSecurityKey
            ? "Security Key" + (body == "C" ? " C" : "")
            : [6, 7].contains(shape & 0xF) ? "YubiKey Bio" : "YubiKey \(max(4, version.major))\(body)"
        model =
            family + (items[tag: 0x0D] == nil ? "" : " NFC") + (isFIPS ? " FIPS" : "")
            + (isSecurityKey && serial != nil ? " - Enterprise Edition" : "")
    }

    /// An alpha or beta key calls itself 0.0.1, and gives its real version in a qualifier.
    private static func preReleaseVersion(in items: [TLV]) throws(KeyError) -> FirmwareVersion? {
        let qualifier = try TLV.list(items[tag: 0x19] ?? [])
        let isFinalRelease = qualifier[tag: 2] == [2]
        return isFinalRelease ? nil : FirmwareVersion(bytes: qualifier[tag: 1])
    }
}
