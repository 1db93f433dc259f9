import FobText

/// What a YubiKey reports about itself.
public struct DeviceInfo: Hashable, Sendable {
    /// The product name, such as `YubiKey 5C NFC`.
    public let model: String
    /// The version of the firmware.
    public let version: FirmwareVersion
    /// The serial number, or `nil` if the key hides it.
    public let serial: UInt32?
    /// Whether the key is of the FIPS series.
    public let isFIPS: Bool
    /// The transports over which the OATH applet is enabled.
    public let oathTransports: Set<CardTransport>

    /// How many accounts the key can hold.
    package var capacity: Int { version.isAtLeast(FirmwareVersion(5, 7)) ? 64 : 32 }

    /// Describes a key without asking one, for tests and previews.
    public init(
        model: String, version: FirmwareVersion, serial: UInt32? = nil, isFIPS: Bool = false,
        oathTransports: Set<CardTransport> = [.usb]
    ) {
        self.model = model
        self.version = version
        self.serial = serial
        self.isFIPS = isFIPS
        self.oathTransports = oathTransports
    }
}

/// Reading the Management applet's reply.
extension DeviceInfo {
    enum Tag {
        static let usbSupported: UInt8 = 0x01
        static let serial: UInt8 = 0x02
        static let usbEnabled: UInt8 = 0x03
        static let formFactor: UInt8 = 0x04
        static let version: UInt8 = 0x05
        static let nfcSupported: UInt8 = 0x0D
        static let nfcEnabled: UInt8 = 0x0E
        static let morePages: UInt8 = 0x10
        static let versionQualifier: UInt8 = 0x19
    }

    private static let oathCapability: UInt32 = 0x20
    private static let fipsFlag: UInt8 = 0x80
    private static let securityKeyFlag: UInt8 = 0x40

    /// - Parameter appletVersion: The version in the reply to SELECT, which is used if `items` have none.
    init(_ items: [TLV], appletVersion: FirmwareVersion?) throws(KeyError) {
        let reportedVersion =
            try Self.preReleaseVersion(in: items) ?? FirmwareVersion(bytes: items[tag: Tag.version])
        guard let version = reportedVersion ?? appletVersion else { throw .malformedReply }
        let formFactor = items[tag: Tag.formFactor]?.first ?? 0
        let serial = items[tag: Tag.serial].map(UInt32.init(bigEndian:)).flatMap { $0 == 0 ? nil : $0 }
        let isFIPS = formFactor & Self.fipsFlag != 0 || version.isYubiKey4FIPS

        func hasOATH(_ tag: UInt8) -> Bool {
            UInt32(bigEndian: items[tag: tag] ?? []) & Self.oathCapability != 0
        }
        var transports: Set<CardTransport> = []
        // Firmware 4 reports wrongly what is enabled, so what it supports is used instead.
        if hasOATH(version.major == 4 ? Tag.usbSupported : Tag.usbEnabled) { transports.insert(.usb) }
        if hasOATH(Tag.nfcEnabled) { transports.insert(.nfc) }

        var model = Self.productName(formFactor: formFactor, version: version)
        if items[tag: Tag.nfcSupported] != nil { model += " NFC" }
        if isFIPS { model += " FIPS" }
        if formFactor & Self.securityKeyFlag != 0, serial != nil { model += " - Enterprise Edition" }
        self.init(model: model, version: version, serial: serial, isFIPS: isFIPS, oathTransports: transports)
    }

    private static func productName(formFactor: UInt8, version: FirmwareVersion) -> String {
        let shape = formFactor & 0xF
        let suffix = [2: " Nano", 3: "C", 4: "C Nano", 5: "Ci"][shape] ?? ""
        if formFactor & securityKeyFlag != 0 { return suffix == "C" ? "Security Key C" : "Security Key" }
        let isBio = shape == 6 || shape == 7
        return isBio ? "YubiKey Bio" : "YubiKey \(max(4, version.major))\(suffix)"
    }

    /// An alpha or beta key reports 0.0.1, and gives its real version in a qualifier.
    private static func preReleaseVersion(in items: [TLV]) throws(KeyError) -> FirmwareVersion? {
        let qualifier = try TLV.list(items[tag: Tag.versionQualifier] ?? [])
        let isFinalRelease = qualifier[tag: 2] == [2]
        return isFinalRelease ? nil : FirmwareVersion(bytes: qualifier[tag: 1])
    }
}
