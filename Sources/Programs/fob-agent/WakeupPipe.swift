import FobLinux

/// Wakes a thread that is waiting on descriptors.
struct WakeupPipe: Sendable {
    let readEnd: FileDescriptor
    private let writeEnd: FileDescriptor

    init() throws { (readEnd, writeEnd) = try FileDescriptor.pipe() }

    func signal() { if !readEnd.becomesReadable(within: 0) { try? writeEnd.write([0]) } }

    /// Empties the pipe, and returns whether it had been signaled.
    @discardableResult
    func drain() -> Bool { readEnd.becomesReadable(within: 0) && (try? readEnd.readSome(upTo: 64)) != nil }
}
