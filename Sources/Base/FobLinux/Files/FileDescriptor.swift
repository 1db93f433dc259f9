import CFobLinux
import FobOTP
import FobText
import Glibc

/// An open file, pipe or terminal, closed on release.
package final class FileDescriptor: Sendable {
    package let number: Int32
    /// The name that error messages use.
    package let name: String

    package static let standardInput = FileDescriptor(owning: STDIN_FILENO, name: "standard input")
    package static let standardOutput = FileDescriptor(owning: STDOUT_FILENO, name: "standard output")
    package static let standardError = FileDescriptor(owning: STDERR_FILENO, name: "standard error")

    package init(owning number: Int32, name: String) {
        self.number = number
        self.name = name
    }

    /// Opens a file. If that creates it, only its owner can read it.
    package convenience init(path: String, flags: Int32 = O_RDONLY) throws(SystemError) {
        let number = retryingIfInterrupted { open(path, flags | O_CLOEXEC | O_NOCTTY, 0o600) }
        guard number >= 0 else {
            let code = errno
            // If a missing file's name does not look like a path, it may be a secret that was typed in the wrong field.
            let looksLikePath = path.contains { "/.".contains($0) } && !path.contains("=")
            let isSafeToShow = looksLikePath || code != ENOENT
            throw SystemError(
                summary: isSafeToShow ? "Cannot open \(path)" : "Cannot open that file", code: code)
        }
        self.init(owning: number, name: path)
    }

    deinit { close(number) }

    package static func pipe() throws -> (reader: FileDescriptor, writer: FileDescriptor) {
        var ends: [Int32] = [-1, -1]
        guard fob_pipe(&ends) == 0 else { throw SystemError(summary: "Cannot open a pipe") }
        return (
            FileDescriptor(owning: ends[0], name: "a pipe"), FileDescriptor(owning: ends[1], name: "a pipe")
        )
    }

    /// A file that has no name and is on no disk, ready to be read from its start.
    package static func memoryFile(holding bytes: [UInt8]) throws -> FileDescriptor {
        let number = fob_memory_file()
        guard number >= 0 else { throw SystemError(summary: "Cannot open a file in memory") }
        let file = FileDescriptor(owning: number, name: "a file in memory")
        try file.write(bytes)
        lseek(number, 0, SEEK_SET)
        return file
    }

    /// If this is a file, as after a shell's `>`, keeps other users from reading it.
    package func makePrivate() {
        guard let status = try? status(), status.isFile else { return }
        fchmod(number, 0o600)
    }

    /// The path of the terminal that this is, if it is one.
    package var terminalPath: String? { ttyname(number).map { String(cString: $0) } }

    package var isTerminal: Bool { isatty(number) == 1 }

    package func status() throws(SystemError) -> FileStatus {
        var status = stat()
        guard fstat(number, &status) == 0 else { throw SystemError(summary: "Cannot read \(name)") }
        return FileStatus(status)
    }

    /// Reads once. The result is empty at the end of the input.
    package func readSome(upTo limit: Int = 65_536) throws -> Secret {
        var count = 0
        let buffer = try Secret(count: limit) { count = try read(into: $0) }
        return buffer[0..<count]
    }

    /// Reads `count` bytes, or fewer if the input ends first.
    package func read(count: Int) throws -> [UInt8] {
        try [UInt8](unsafeUninitializedCapacity: count) { buffer, filled in
            filled = try fill(
                UnsafeMutableRawBufferPointer(rebasing: UnsafeMutableRawBufferPointer(buffer)[..<count]))
        }
    }

    /// Like ``read(count:)``, but into locked memory.
    package func readSecret(count: Int) throws -> Secret {
        var filled = 0
        let buffer = try Secret(count: count) { filled = try fill($0) }
        return buffer[0..<filled]
    }

    /// Reads input that may hold secrets to its end, and refuses more than `limit` bytes.
    package func readAll(limit: Int) throws -> Secret {
        let tooLarge = Failure(
            "\(name) is larger than \(ByteSize.formatted(limit)), the limit.",
            remedy: SystemRemedy.checkItIsTheRightFile)
        let knownSize = try status().size
        guard knownSize <= limit else { throw tooLarge }
        // A file that has the size that it claims needs no copying. A pipe claims none.
        let start = try readSecret(count: knownSize + 1)
        guard start.count > knownSize else { return start }
        var contents = SecretBuilder()
        contents.append(start)
        while contents.count <= limit {
            // The chunks grow with the input, so that a short one takes little locked memory.
            let chunkSize = min(max(1024, contents.count), 1 << 20)
            let chunk = try readSome(upTo: chunkSize)
            if chunk.isEmpty { return contents.secret }
            contents.append(chunk)
        }
        throw tooLarge
    }

    package func write(raw bytes: UnsafeRawBufferPointer) throws(SystemError) {
        var rest = bytes
        while !rest.isEmpty {
            let count = retryingIfInterrupted { Glibc.write(number, rest.baseAddress, rest.count) }
            let isFull = count < 0 && errno == EAGAIN
            if isFull, becomesWritable(within: 60) { continue }
            guard count >= 0 else { throw SystemError(summary: "Cannot write \(name)") }
            rest = UnsafeRawBufferPointer(rebasing: rest[count...])
        }
    }

    package func write(_ bytes: [UInt8]) throws {
        try bytes.withUnsafeBytes { try write(raw: $0) }
    }

    package func write(_ text: String) throws {
        try write(Array(text.utf8))
    }

    /// Whether a read would return within `seconds`.
    package func becomesReadable(within seconds: Double) -> Bool { ![self].wait(seconds: seconds).isEmpty }

    private func becomesWritable(within seconds: Double) -> Bool {
        ![self].wait(for: POLLOUT, seconds: seconds).isEmpty
    }

    private func read(into buffer: UnsafeMutableRawBufferPointer) throws(SystemError) -> Int {
        let count = retryingIfInterrupted { Glibc.read(number, buffer.baseAddress, buffer.count) }
        guard count >= 0 else { throw SystemError(summary: "Cannot read \(name)") }
        return count
    }

    private func fill(_ buffer: UnsafeMutableRawBufferPointer) throws(SystemError) -> Int {
        var filled = 0
        while filled < buffer.count {
            let count = try read(into: UnsafeMutableRawBufferPointer(rebasing: buffer[filled...]))
            if count == 0 { break }
            filled += count
        }
        return filled
    }
}
