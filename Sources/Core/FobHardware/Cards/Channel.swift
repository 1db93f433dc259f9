import Dispatch
import FobOTP

/// Commands and whole replies (ISO 7816-4) on one connection.
struct Channel {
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

/// A tag and its value.
struct TLV {
    let tag: UInt8
    let value: [UInt8]

    static func list(_ bytes: [UInt8]) throws(KeyError) -> [TLV] {
        var (rest, items) = (bytes[...], [TLV]())
        while let tag = rest.popFirst() {
            guard let first = rest.popFirst(), first != 0x80, first <= 0x82 else { throw .malformedReply }
            let extra = first > 0x80 ? Int(first - 0x80) : 0
            let count = extra == 0 ? Int(first) : Int(bigEndian: rest.prefix(extra))
            guard rest.count >= extra + count else { throw .malformedReply }
            items.append(TLV(tag: tag, value: Array(rest.dropFirst(extra).prefix(count))))
            rest = rest.dropFirst(extra + count)
        }
        return items
    }
}

extension [TLV] {
    subscript(tag tag: UInt8) -> [UInt8]? { first { $0.tag == tag }?.value }
}

extension SecretBuilder {
    /// No value that a key takes needs a longer length than one byte.
    mutating func append(tag: UInt8, _ prefix: [UInt8], _ secret: Secret = Secret([])) {
        append([tag, UInt8(truncatingIfNeeded: prefix.count + secret.count)] + prefix)
        append(secret)
    }
}

/// Runs an actor on a thread of its own, since a card can block for as long as it waits for a touch.
final class CardExecutor: SerialExecutor {
    private let queue = DispatchQueue(label: "card")

    func enqueue(_ job: consuming ExecutorJob) {
        let job = UnownedJob(job)
        queue.async { job.runSynchronously(on: self.asUnownedSerialExecutor()) }
    }
}
