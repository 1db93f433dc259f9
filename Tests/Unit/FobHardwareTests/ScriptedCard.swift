import FobHardware
import FobOTP

/// A card that gives prepared replies in order, and records the commands that it is sent.
final class ScriptedCard: CardConnection, SmartCard, @unchecked Sendable {
    let transport = CardTransport.usb
    var replies: [[UInt8]]
    private(set) var sent: [[UInt8]] = []

    init(_ replies: [[UInt8]]) { self.replies = replies }

    func connect() -> any CardConnection { self }

    func transmit(_ command: Secret) throws(KeyError) -> [UInt8] {
        sent.append(command.revealBytes())
        guard !replies.isEmpty else { throw .removed }
        return replies.removeFirst()
    }

    func close() {}
}
