import Dispatch
import Synchronization

/// A card in one of pcscd's readers: a key in a USB port, or on an NFC pad. No handle is held between uses.
public struct CardReader: SmartCard, Hashable {
    @nonexhaustive public enum Event: Hashable, Sendable {
        case arrived(CardReader)
        case removed(CardReader)
        /// Whether pcscd answers. It comes first, and again at each change.
        case service(isRunning: Bool)
    }

    public let name: String
    public let transport: CardTransport
    /// Tells one tap from the next.
    private let visit: UInt

    /// The readers that have a card now. It may block briefly.
    public static func all() throws(KeyError) -> [CardReader] {
        try PCSCContext().readerStates().compactMap(CardReader.init)
    }

    /// The cards that are there, and then each arrival and removal. It carries on through restarts of pcscd.
    public static func events() -> AsyncStream<Event> {
        let (stream, continuation) = AsyncStream.makeStream(of: Event.self)
        let watch = ReaderWatcher()
        continuation.onTermination = { _ in watch.stop() }
        DispatchQueue(label: "readers").async { watch.run { continuation.yield($0) } }
        return stream
    }

    public func connect() throws(KeyError) -> any CardConnection { try PCSCContext().connect(to: name) }

    fileprivate init?(_ slot: PCSCContext.ReaderState) {
        guard slot.hasCard else { return nil }
        // PC/SC makes up the answer to reset of a contactless card, and always starts it so (part 3, section 3.1.3.2.3).
        let start = Array(slot.answerToReset.prefix(4))
        let isContactless = start.count == 4 && start[1] >> 4 == 8 && start[2...] == [0x80, 0x01]
        (name, transport, visit) = (slot.name, isContactless ? .nfc : .usb, slot.state >> 16)
    }
}

private final class ReaderWatcher: Sendable {
    private let interruption = Mutex<(@Sendable () -> Void)?>(nil)
    private let stopped = DispatchSemaphore(value: 0)

    func stop() {
        stopped.signal()
        interruption.withLock { $0?() }
    }

    func run(_ report: (CardReader.Event) -> Void) {
        var (known, wasRunning): ([CardReader], Bool?) = ([], nil)
        func update(_ readers: [CardReader], isRunning: Bool) {
            if isRunning != wasRunning { report(.service(isRunning: isRunning)) }
            for reader in known where !readers.contains(reader) { report(.removed(reader)) }
            for reader in readers where !known.contains(reader) { report(.arrived(reader)) }
            (known, wasRunning) = (readers, isRunning)
        }
        repeat {
            do {
                let service = try PCSCContext()
                interruption.withLock { [stop = service.interruption] in $0 = stop }
                while stopped.wait(timeout: .now()) == .timedOut {
                    let slots = try service.readerStates()
                    update(slots.compactMap(CardReader.init), isRunning: true)
                    // A reader that comes between the listing and the wait can be missed, so the wait has an end.
                    try service.waitForChange(from: slots, milliseconds: 5000)
                }
                return
            } catch {
                update([], isRunning: false)
            }
        } while stopped.wait(timeout: .now() + 3) == .timedOut
    }
}
