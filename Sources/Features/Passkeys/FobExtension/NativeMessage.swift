import FobLinux
import FobText

/// A native message is a 32-bit length in this machine's byte order, followed by that many bytes of JSON.
package enum NativeMessage {
    /// The largest message has a picture of a tab.
    static let sizeLimit = 32 << 20

    /// Returns `nil` at the end of the input. A message that is too large or malformed is skipped, and reads as `null`.
    package static func read(from input: FileDescriptor) -> JSON? {
        guard let prefix = try? input.read(count: 4), prefix.count == 4 else { return nil }
        var remaining = Int(prefix.withUnsafeBytes { $0.loadUnaligned(as: UInt32.self) })
        let isWithinLimit = remaining <= sizeLimit
        var bytes: [UInt8] = []
        while remaining > 0 {
            guard let part = try? input.read(count: min(remaining, sizeLimit)), !part.isEmpty else {
                return nil
            }
            // A message within the limit arrives in one part. The parts of a larger one are discarded.
            bytes = part
            remaining -= part.count
        }
        guard isWithinLimit else { return .null }
        return (try? JSON(parsing: bytes)) ?? .null
    }

    package static func write(_ message: JSON, to output: FileDescriptor) throws {
        let bytes = Array(message.text.utf8)
        try output.write(withUnsafeBytes(of: UInt32(clamping: bytes.count)) { Array($0) } + bytes)
    }
}
