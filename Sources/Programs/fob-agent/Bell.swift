import FobLinux

/// Wakes a thread that is waiting on descriptors.
struct Bell: Sendable {
    let sound: Descriptor
    private let rope: Descriptor

    init() throws { (sound, rope) = try Descriptor.pipe() }

    func ring() { if !sound.becomesReadable(within: 0) { try? rope.write([0]) } }

    /// Whether it had been rung.
    @discardableResult
    func silence() -> Bool { sound.becomesReadable(within: 0) && (try? sound.readSome(upTo: 64)) != nil }
}
