import FobLinux
import FobOTP
import FobText
import FobUnicode

/// The camera, through `fob-camera`: video codecs and the QR reader never share a process with a vault's key.
package enum Camera {
    package enum Event: Equatable, Sendable {
        /// Their names, with the one in use first. It comes before the first frame.
        case cameras([String])
        case frame(Bitmap)
        /// That of a QR code.
        case text(String)
        case failure(String)
    }

    /// The names of those that are connected, the best first. It turns none on.
    package static func names() throws -> [String] {
        TextFile.lines(
            try Subprocess(ThisProcess.sibling("fob-camera"), "list").output(limit: 1 << 16, timeout: 30)
                .revealText()
        ).filter { !$0.isEmpty }
    }

    /// The camera is on until the stream is dropped or cancelled.
    ///
    /// - Parameter name: Which to use. If that one is not connected, it is the best.
    package static func events(from name: String?) -> AsyncStream<Event> {
        let (stream, continuation) = AsyncStream.makeStream(
            of: Event.self, bufferingPolicy: .bufferingNewest(8))
        runOnNewThread {
            defer { continuation.finish() }
            do {
                try Subprocess(ThisProcess.sibling("fob-camera"), "watch", name ?? "").withOutputStream {
                    output, stop in
                    continuation.onTermination = { _ in stop() }
                    while let event = try Event(readingFrom: output) {
                        continuation.yield(event)
                        if case .failure = event { return }
                    }
                    throw Failure(
                        "The camera stopped. Check that GStreamer and its good plugins are installed.")
                }
            } catch {
                continuation.yield(.failure(Failure(error).description))
            }
        }
        return stream
    }
}

/// A letter for the case, three bytes of length, and the contents.
extension Camera.Event {
    package var encoded: [UInt8] {
        let (letter, contents): (Unicode.Scalar, [UInt8]) =
            switch self {
            case .cameras(let names): ("C", Array(names.joined(separator: "\n").utf8))
            case .frame(let bitmap): ("F", bitmap.encoded)
            case .text(let text): ("T", Array(text.utf8))
            case .failure(let text): ("E", Array(text.utf8))
            }
        return [UInt8(ascii: letter)] + [16, 8, 0].map { UInt8(truncatingIfNeeded: contents.count >> $0) }
            + contents
    }

    fileprivate init?(readingFrom source: FileDescriptor) throws {
        let head = try source.read(count: 4)
        let count = head.dropFirst().reduce(0) { $0 << 8 | Int($1) }
        let contents = try source.read(count: count)
        guard head.count == 4, contents.count == count else { return nil }
        switch Unicode.Scalar(head[0]) {
        case "C": self = .cameras(TextFile.lines(String(decoding: contents, as: UTF8.self)))
        case "T": self = .text(String(decoding: contents, as: UTF8.self))
        case "E": self = .failure(String(decoding: contents, as: UTF8.self))
        default:
            guard let bitmap = Bitmap(decoding: contents) else { return nil }
            self = .frame(bitmap)
        }
    }
}
