import FobOTP
import FobText

/// Pipes between a program and one of its helpers. Each message is one line of JSON.
///
/// Releasing it closes the pipes, which is how the other side learns that the conversation is over.
package struct HelperConnection: Sendable {
    private let input: FileDescriptor
    private let output: FileDescriptor

    /// The helper's side.
    package static let toParent = HelperConnection(reading: .standardInput, writing: .standardOutput)

    private static let sizeLimit = 1 << 16

    init(reading input: FileDescriptor, writing output: FileDescriptor) {
        self.input = input
        self.output = output
    }

    package func send(_ message: JSON) throws { try output.write(message.text + "\n") }

    /// `nil` if the other side has ended, or says nothing in time. The two sides take turns, so no more follows a line.
    package func receive(within seconds: Double) -> JSON? {
        let deadline = WallClock.uptime + seconds
        var line: [UInt8] = []
        while line.last != UInt8(ascii: "\n") {
            guard line.count < Self.sizeLimit, input.becomesReadable(within: deadline - WallClock.uptime),
                let more = try? input.readSome(upTo: 4096), !more.isEmpty
            else { return nil }
            line += more.revealBytes()
        }
        return try? JSON(parsing: line)
    }

    package func ask(_ request: JSON, within seconds: Double) -> JSON? {
        (try? send(request)).flatMap { receive(within: seconds) }
    }

    /// For a helper that says no more than one byte, when it is ready.
    package func becomesReady(within seconds: Double) -> Bool {
        input.becomesReadable(within: seconds) && (try? input.readSome(upTo: 1))?.isEmpty == false
    }
}
