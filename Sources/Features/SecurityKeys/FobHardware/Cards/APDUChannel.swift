import FobOTP
import FobText

/// Sends commands and collects whole replies (ISO 7816-4) on one connection.
struct APDUChannel {
    let connection: any CardConnection
    /// The instruction that fetches the next part of a long reply.
    let sendRemainingInstruction: UInt8

    /// The limit ends a reply that would never end. A full key needs far fewer parts.
    private static let maximumReplyParts = 200
    private static let selectByName: [UInt8] = [0xA4, 4, 0]
    private static let moreDataPrefix: UInt16 = 0x61

    /// - Parameter header: The instruction and its two parameters.
    func send(_ header: [UInt8], _ data: Secret = Secret([])) throws(KeyError) -> [UInt8] {
        var command = Secret.build {
            $0.append([0] + header + [UInt8(truncatingIfNeeded: data.count)])
            $0.append(data)
        }
        var reply: [UInt8] = []
        for _ in 0..<Self.maximumReplyParts {
            let part = try connection.transmit(command)
            guard part.count >= 2 else { throw .malformedReply }
            let status = UInt16(bigEndian: part.suffix(2))
            reply += part.dropLast(2)
            if status == StatusWord.success { return reply }
            guard status >> 8 == Self.moreDataPrefix else { throw .refused(status: status) }
            command = Secret([0, sendRemainingInstruction, 0, 0, 0])
        }
        throw .malformedReply
    }

    func select(_ appletID: [UInt8]) throws(KeyError) -> [UInt8] {
        do {
            return try send(Self.selectByName, Secret(appletID))
        } catch {
            let statusesOfMissingApplet = [
                StatusWord.fileNotFound, StatusWord.appletSelectionFailed, StatusWord.instructionNotSupported,
                StatusWord.wrongParameters,
            ]
            throw statusesOfMissingApplet.map(KeyError.refused).contains(error) ? .noApplet : error
        }
    }
}
