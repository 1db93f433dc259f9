import FobOTP
import FobText

/// Commands and whole replies (ISO 7816-4) on one connection.
struct APDUChannel {
    let connection: any CardConnection
    /// The instruction that fetches the rest of a long reply.
    let continuation: UInt8

    /// Far more than a full key says.
    private static let pieceLimit = 200

    /// - Parameter header: The instruction and its two parameters.
    func send(_ header: [UInt8], _ data: Secret = Secret([])) throws(KeyError) -> [UInt8] {
        var command = Secret.build {
            $0.append([0] + header + [UInt8(truncatingIfNeeded: data.count)])
            $0.append(data)
        }
        var reply: [UInt8] = []
        for _ in 0..<Self.pieceLimit {
            let piece = try connection.transmit(command)
            guard piece.count >= 2 else { throw .malformedReply }
            let status = UInt16(bigEndian: piece.suffix(2))
            reply += piece.dropLast(2)
            if status == 0x9000 { return reply }
            guard status >> 8 == 0x61 else { throw .refused(status: status) }
            command = Secret([0, continuation, 0, 0, 0])
        }
        throw .malformedReply
    }

    func select(_ applet: [UInt8]) throws(KeyError) -> [UInt8] {
        do {
            return try send([0xA4, 4, 0], Secret(applet))
        } catch {
            throw [0x6A82, 0x6999, 0x6D00, 0x6B00].map(KeyError.refused).contains(error) ? .noApplet : error
        }
    }
}
