import Dispatch

/// A card in one of pcscd's readers: a key in a USB port, or on an NFC pad. No handle is held between uses.
public struct CardReader: SmartCard, Hashable {
    /// A change that ``CardReader/events()`` reports.
    @nonexhaustive public enum Event: Hashable, Sendable {
        /// A key was plugged in or tapped, or was already connected when the stream began.
        case arrived(CardReader)
        /// A key was unplugged, or left the NFC pad.
        case removed(CardReader)
        /// Whether pcscd answers. This event comes first, and again at each change.
        case service(isRunning: Bool)
    }

    /// The reader's name in PC/SC, such as `Yubico YubiKey OTP+FIDO+CCID 00 00`.
    public let name: String
    /// How the card is connected.
    public let transport: CardTransport
    /// The reader's count of insertions and removals, which tells one tap from the next.
    private let eventCount: UInt

    /// Names a reader without asking pcscd, as a test does to make an ``Event``.
    public init(name: String, transport: CardTransport) {
        self.name = name
        self.transport = transport
        eventCount = 0
    }

    /// `nil` if the reader has no card.
    init?(_ reader: PCSCContext.ReaderState) {
        guard reader.hasCard else { return nil }
        // PC/SC makes up the ATR of a contactless card, always with this start (part 3, section 3.1.3.2.3).
        let start = Array(reader.answerToReset.prefix(4))
        let isContactless = start.count == 4 && start[1] >> 4 == 8 && start[2...] == [0x80, 0x01]
        name = reader.name
        transport = isContactless ? .nfc : .usb
        eventCount = reader.state >> 16
    }

    /// The readers that have a card now. The call may block briefly.
    public static func all() throws(KeyError) -> [CardReader] {
        try PCSCContext().readerStates().compactMap(CardReader.init)
    }

    /// The cards that are connected, and then each arrival and removal. The stream survives restarts of pcscd.
    public static func events() -> AsyncStream<Event> {
        let (stream, continuation) = AsyncStream.makeStream(of: Event.self)
        let watcher = ReaderWatcher()
        continuation.onTermination = { _ in watcher.stop() }
        DispatchQueue(label: "readers").async { watcher.run { continuation.yield($0) } }
        return stream
    }

    /// Begins a PC/SC transaction, which keeps other programs waiting until the connection is closed.
    public func connect() throws(KeyError) -> any CardConnection { try PCSCContext().connect(to: name) }
}
