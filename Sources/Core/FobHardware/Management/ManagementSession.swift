/// What a YubiKey says of itself.
public struct DeviceInfo: Hashable, Sendable {
    /// Such as `YubiKey 5C NFC`.
    public let model: String
    public let version: Version
    /// `nil` if the key hides it.
    public let serial: UInt32?
    public let isFIPS: Bool
    /// Those over which its one-time codes are turned on.
    public let oathTransports: Set<Transport>

    /// How many accounts it holds.
    public var capacity: Int { version.reaches(Version(5, 7)) ? 64 : 32 }

    init(_ items: [TLV], selected: Version?) throws(KeyError) {
        guard let version = Version(bytes: items[tag: 5]) ?? selected else { throw .malformedReply }
        let shape = items[tag: 4]?.first ?? 0
        func hasOATH(_ tag: UInt8) -> Bool { UInt32(bigEndian: items[tag: tag] ?? []) & 0x20 != 0 }
        self.version = version
        serial = items[tag: 2].map(UInt32.init(bigEndian:)).flatMap { $0 == 0 ? nil : $0 }
        isFIPS = shape & 0x80 != 0 || (version.major, version.minor) == (4, 4)
        // Firmware 4 gets wrong what is turned on, so what it supports must do.
        oathTransports = Set(
            [hasOATH(version.major == 4 ? 1 : 3) ? .usb : nil, hasOATH(0x0E) ? Transport.nfc : nil]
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
}

/// The Management applet of a YubiKey 4 or later. Compatible keys lack it, and throw ``KeyError/noApplet``.
public actor ManagementSession {
    private let card: any SmartCard
    private let executor = CardExecutor()

    public nonisolated var unownedExecutor: UnownedSerialExecutor { executor.asUnownedSerialExecutor() }

    public init(_ card: any SmartCard) { self.card = card }

    public func info() throws(KeyError) -> DeviceInfo {
        let connection = try card.connect()
        defer { connection.close() }
        let channel = Channel(connection: connection, continuation: 0xC0)
        let greeting = try channel.select([0xA0, 0, 0, 5, 0x27, 0x47, 0x11, 0x17])
        let version = String(decoding: greeting, as: UTF8.self).split(separator: " ").lazy
            .compactMap { Version(bytes: $0.split(separator: ".").compactMap { UInt8($0) }) }.first
        guard version?.major != 3 else {
            // A NEO answers nothing else until it gets these bytes.
            _ = try? connection.transmit(.init([0xA4, 4, 0, 8]))
            throw .noApplet
        }
        var items: [TLV] = []
        for page in 0..<UInt8(16) {
            let reply = try channel.send([0x1D, page, 0])
            guard reply.first.map(Int.init) == reply.count - 1 else { throw .malformedReply }
            let more = try TLV.list(Array(reply.dropFirst()))
            items += more
            guard more[tag: 0x10]?.first ?? 0 > 0 else { break }
        }
        return try DeviceInfo(items, selected: version)
    }
}
