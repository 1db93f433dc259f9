internal import CFobFido
import FobHardware
import FobLinux
import FobOTP

/// Carries libfido2's messages to a card through PC/SC, which Debian's libfido2 cannot do by itself.
final class NFCLink {
    /// Once this is canceled, no further message is sent. libfido2 would go on asking a U2F card for a touch.
    let cancellation = Cancellation()
    private let connection: any CardConnection
    private var reply: [UInt8]?

    private static let fidoApplet: [UInt8] = [0xA0, 0, 0, 6, 0x47, 0x2F, 0, 1]
    private static let selectHeader: [UInt8] = [0, 0xA4, 4, 0]
    private static let ctapHeader: [UInt8] = [0x80, 0x10, 0, 0]
    private static let getResponseHeader: [UInt8] = [0, 0xC0, 0, 0]
    private static let success: [UInt8] = [0x90, 0]
    private static let moreDataStatus: UInt8 = 0x61
    private static let chainingBit: UInt8 = 0x10
    private static let chunkSize = 240
    private static let replyChunkLimit = 64

    /// Fails if the card is not a security key.
    init?(_ reader: CardReader) {
        guard let connection = try? reader.connect() else { return nil }
        let answer = try? connection.transmit(
            Secret(Self.selectHeader + [UInt8(Self.fidoApplet.count)] + Self.fidoApplet + [0]))
        self.connection = connection
        guard answer?.suffix(2) == Self.success[...] else { return nil }
    }

    deinit { connection.close() }

    func open(_ device: OpaquePointer?) -> Bool {
        var io = fido_dev_io_t(
            open: { FidoDevice.handle(fromPath: $0) },
            close: { _ in },
            read: { _, _, _, _ in -1 }, write: { _, _, _ in -1 })
        var transport = fido_dev_transport_t(
            rx: { device, _, start, limit, _ in
                guard let reply = NFCLink.link(of: device)?.reply.take(), reply.count <= limit else {
                    return -1
                }
                start?.update(from: reply, count: reply.count)
                return Int32(reply.count)
            },
            tx: { device, command, start, count in
                guard let link = NFCLink.link(of: device), command != CTAP_CMD_CANCEL else { return 0 }
                link.reply = try? link.answer(
                    to: Int32(command), Array(UnsafeBufferPointer(start: start, count: count)))
                return link.reply == nil ? -1 : 0
            })
        return fido_dev_set_io_functions(device, &io) == FIDO_OK
            && fido_dev_set_transport_functions(device, &transport) == FIDO_OK
            && fido_dev_open(device, FidoDevice.path(forHandle: self)) == FIDO_OK
    }

    private static func link(of device: OpaquePointer?) -> NFCLink? {
        fido_dev_io_handle(device).map { Unmanaged.fromOpaque($0).takeUnretainedValue() }
    }

    private func answer(to command: Int32, _ message: [UInt8]) throws -> [UInt8] {
        try cancellation.throwIfCancelled()
        switch command {
        case CTAP_CMD_INIT:
            // NFC has no INIT, so the answer is made up. If the card lacks CBOR, libfido2 falls back to U2F.
            let channel: [UInt8] = [0, 0, 0, 1]
            let versions: [UInt8] = [2, 0, 0, 0]
            return message + channel + versions + [UInt8(FIDO_CAP_CBOR)]
        case CTAP_CMD_CBOR:
            let reply = try exchange(header: Self.ctapHeader, body: message)
            return reply.suffix(2) == Self.success[...]
                ? reply.dropLast(2) : [UInt8(FIDO_ERR_INVALID_COMMAND)]
        default:
            // A U2F command comes as an extended APDU, which not every reader takes, so its length fields are removed.
            return try exchange(header: Array(message.prefix(4)), body: message.dropFirst(7).dropLast(2))
        }
    }

    /// Sends the body in chained short APDUs, and returns the whole reply with its status word.
    private func exchange(header: [UInt8], body: [UInt8]) throws -> [UInt8] {
        var unsent = body[...]
        var reply: [UInt8]
        repeat {
            let chunk = unsent.prefix(Self.chunkSize)
            unsent = unsent.dropFirst(Self.chunkSize)
            var apdu = header
            if !unsent.isEmpty, !apdu.isEmpty { apdu[0] |= Self.chainingBit }
            if !chunk.isEmpty { apdu += [UInt8(chunk.count)] + chunk }
            // The last APDU ends with an expected length of 0, which asks for up to 256 bytes.
            if unsent.isEmpty { apdu.append(0) }
            reply = try connection.transmit(Secret(apdu))
        } while !unsent.isEmpty && reply == Self.success
        for _ in 0..<Self.replyChunkLimit where reply.dropLast().last == Self.moreDataStatus {
            let getResponse = Self.getResponseHeader + reply.suffix(1)
            reply = try reply.dropLast(2) + connection.transmit(Secret(getResponse))
        }
        return reply
    }
}
