import FobLinux
import FobText

/// Native messaging: a length in this machine's byte order, and that much JSON.
package enum NativeMessage {
    static let sizeLimit = 1 << 20

    /// `nil` at the end of the input. One that is too large or malformed is passed over, and reads as `null`.
    package static func read(from input: FileDescriptor) -> JSON? {
        guard let prefix = try? input.read(count: 4), prefix.count == 4 else { return nil }
        var left = Int(prefix.withUnsafeBytes { $0.loadUnaligned(as: UInt32.self) })
        let isTaken = left <= sizeLimit
        var bytes: [UInt8] = []
        while left > 0 {
            guard let part = try? input.read(count: min(left, sizeLimit)), !part.isEmpty else { return nil }
            (bytes, left) = (part, left - part.count)
        }
        return (isTaken ? try? JSON(parsing: bytes) : nil) ?? .null
    }

    package static func write(_ message: JSON, to output: FileDescriptor) throws {
        let bytes = Array(message.text.utf8)
        try output.write(withUnsafeBytes(of: UInt32(clamping: bytes.count)) { Array($0) } + bytes)
    }
}
