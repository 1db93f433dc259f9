import FobOTP

/// The Management applet of a YubiKey 4 or later. Keys of other makes lack it, and throw ``KeyError/noApplet``.
public actor ManagementSession {
    private let card: any SmartCard
    private let executor = CardExecutor()

    private static let appletID: [UInt8] = [0xA0, 0, 0, 5, 0x27, 0x47, 0x11, 0x17]
    private static let readConfigInstruction: UInt8 = 0x1D
    private static let getResponseInstruction: UInt8 = 0xC0
    private static let maximumPages: UInt8 = 16

    /// The session runs on a thread of its own, because a card's calls block.
    public nonisolated var unownedExecutor: UnownedSerialExecutor { executor.asUnownedSerialExecutor() }

    /// Makes a session. It does not connect to the card yet.
    public init(_ card: any SmartCard) { self.card = card }

    /// Reads the key's model, firmware version and serial number.
    public func info() throws(KeyError) -> DeviceInfo {
        let connection = try card.connect()
        defer { connection.close() }
        let channel = APDUChannel(
            connection: connection, sendRemainingInstruction: Self.getResponseInstruction)
        let banner = String(decoding: try channel.select(Self.appletID), as: UTF8.self)
        let version = banner.split(separator: " ").lazy
            .compactMap { FirmwareVersion(bytes: $0.split(separator: ".").compactMap { UInt8($0) }) }.first
        let isNEO = version?.major == 3
        guard !isNEO else {
            // A YubiKey NEO answers no other command until it gets these bytes.
            _ = try? connection.transmit(Secret([0xA4, 4, 0, 8]))
            throw .noApplet
        }
        var items: [TLV] = []
        for page in 0..<Self.maximumPages {
            let reply = try channel.send([Self.readConfigInstruction, page, 0])
            guard let length = reply.first, Int(length) == reply.count - 1 else { throw .malformedReply }
            let pageItems = try TLV.list(Array(reply.dropFirst()))
            items += pageItems
            let remainingPages = pageItems[tag: DeviceInfo.Tag.morePages]?.first ?? 0
            if remainingPages == 0 { break }
        }
        return try DeviceInfo(items, appletVersion: version)
    }
}
