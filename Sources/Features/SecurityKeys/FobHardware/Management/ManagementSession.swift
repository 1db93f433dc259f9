import FobOTP

/// The Management applet of a YubiKey 4 or later. Compatible keys lack it, and throw ``KeyError/noApplet``.
public actor ManagementSession {
    private let card: any SmartCard
    private let executor = CardExecutor()

    public nonisolated var unownedExecutor: UnownedSerialExecutor { executor.asUnownedSerialExecutor() }

    public init(_ card: any SmartCard) { self.card = card }

    public func info() throws(KeyError) -> DeviceInfo {
        let connection = try card.connect()
        defer { connection.close() }
        let channel = APDUChannel(connection: connection, continuation: 0xC0)
        let greeting = try channel.select([0xA0, 0, 0, 5, 0x27, 0x47, 0x11, 0x17])
        let version = String(decoding: greeting, as: UTF8.self).split(separator: " ").lazy
            .compactMap { FirmwareVersion(bytes: $0.split(separator: ".").compactMap { UInt8($0) }) }.first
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
