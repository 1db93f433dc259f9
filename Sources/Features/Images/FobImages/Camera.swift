import FobLinux
import FobOTP
import FobText
import FobUnicode

/// Reads the camera through `fob-camera`, so that video codecs and the QR reader never share a process with a vault's key.
package enum Camera {
    package enum Event: Equatable, Sendable {
        /// The cameras' names, with the one in use first. This event comes before the first frame.
        case cameras([String])
        case frame(Bitmap)
        /// The text of a QR code that the camera saw.
        case text(String)
        case failure(String)
    }

    /// The names of the connected cameras, the preferred one first. No camera is turned on.
    package static func names() throws -> [String] {
        TextFile.lines(
            try Subprocess(.camera, "list").output(limit: 1 << 16, timeout: 30)
                .revealText()
        ).filter { !$0.isEmpty }
    }

    /// The camera is on until the stream is released or canceled.
    ///
    /// - Parameter name: The camera to use. If it is not connected, the preferred camera is used.
    package static func events(from name: String?) -> AsyncStream<Event> {
        let (stream, continuation) = AsyncStream.makeStream(
            of: Event.self, bufferingPolicy: .bufferingNewest(8))
        runOnNewThread {
            defer { continuation.finish() }
            do {
                try Subprocess(.camera, "watch", name ?? "").withOutputStream {
                    output, stop in
                    continuation.onTermination = { _ in stop() }
                    while let event = try Event(readingFrom: output) {
                        continuation.yield(event)
                        if case .failure = event { return }
                    }
                    throw Failure(
                        "The camera stopped.", remedy: CameraRemedy.installGStreamer)
                }
            } catch {
                continuation.yield(.failure(Failure(error).description))
            }
        }
        return stream
    }
}

/// On the pipe, an event is a letter for its case, three bytes of length, and its contents.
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
        let header = try source.read(count: 4)
        let count = header.dropFirst().reduce(0) { $0 << 8 | Int($1) }
        let contents = try source.read(count: count)
        guard header.count == 4, contents.count == count else { return nil }
        switch Unicode.Scalar(header[0]) {
        case "C": self = .cameras(TextFile.lines(String(decoding: contents, as: UTF8.self)))
        case "T": self = .text(String(decoding: contents, as: UTF8.self))
        case "E": self = .failure(String(decoding: contents, as: UTF8.self))
        default:
            guard let bitmap = Bitmap(decoding: contents) else { return nil }
            self = .frame(bitmap)
        }
    }
}
