internal import CFobFido
import FobHardware
import FobLinux
import FobOTP

/// Carries libfido2's messages to a card through PC/SC, which Debian's libfido2 cannot do by itself.
final class NFCLink {
    /// Once this is cancelled, no further message is sent. libfido2 would go on asking a U2F card for a touch.
    let cancellation = Cancellation()
    private let connection: any CardConnection
    private var reply: [UInt8]?

    private static let applet: [UInt8] = [0xA0, 0, 0, 6, 0x47, 0x2F, 0, 1]
    private static let success: [UInt8] = [0x90, 0]

    /// `nil` for a card that is no security key.
    init?(_ reader: CardReader) {
        guard let connection = try? reader.connect() else { return nil }
        let answer = try? connection.transmit(
            Secret([0, 0xA4, 4, 0, UInt8(Self.applet.count)] + Self.applet + [0]))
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
                guard let reply = NFCLink.of(device)?.reply.take(), reply.count <= limit else { return -1 }
                start?.update(from: reply, count: reply.count)
                return Int32(reply.count)
            },
            tx: { device, command, start, count in
                guard let link = NFCLink.of(device), command != CTAP_CMD_CANCEL else { return 0 }
                link.reply = try? link.answer(
                    to: Int32(command), Array(UnsafeBufferPointer(start: start, count: count)))
                return link.reply == nil ? -1 : 0
            })
        return fido_dev_set_io_functions(device, &io) == FIDO_OK
            && fido_dev_set_transport_functions(device, &transport) == FIDO_OK
            && fido_dev_open(device, FidoDevice.path(forHandle: self)) == FIDO_OK
    }

    private static func of(_ device: OpaquePointer?) -> NFCLink? {
        fido_dev_io_handle(device).map { Unmanaged.fromOpaque($0).takeUnretainedValue() }
    }

    private func answer(to command: Int32, _ message: [UInt8]) throws -> [UInt8] {
        try cancellation.throwIfCancelled()
        switch command {
        // The nonce, a channel, the versions and the capability of CBOR. libfido2 falls back to U2F by itself.
        case CTAP_CMD_INIT: return message + [0, 0, 0, 1, 2, 0, 0, 0, UInt8(FIDO_CAP_CBOR)]
        case CTAP_CMD_CBOR:
            let reply = try exchange([0x80, 0x10, 0, 0], message)
            return reply.suffix(2) == Self.success[...]
                ? reply.dropLast(2) : [UInt8(FIDO_ERR_INVALID_COMMAND)]
        // U2F's commands come as extended APDUs, which not every reader takes.
        default: return try exchange(Array(message.prefix(4)), message.dropFirst(7).dropLast(2))
        }
    }

    /// Sends in chained parts, and gathers the whole reply with its status.
    private func exchange(_ header: [UInt8], _ message: [UInt8]) throws -> [UInt8] {
        var (rest, reply) = (message[...], [UInt8]())
        repeat {
            let part = rest.prefix(240)
            rest = rest.dropFirst(240)
            let start = header.prefix(1).map { $0 | (rest.isEmpty ? 0 : 0x10) } + header.dropFirst()
            reply = try connection.transmit(
                Secret(start + (part.isEmpty ? [] : [UInt8(part.count)] + part) + (rest.isEmpty ? [0] : [])))
        } while !rest.isEmpty && reply == Self.success
        for _ in 0..<64 where reply.dropLast().last == 0x61 {
            reply = try reply.dropLast(2) + connection.transmit(Secret([0, 0xC0, 0, 0] + reply.suffix(1)))
        }
        return reply
    }
}
