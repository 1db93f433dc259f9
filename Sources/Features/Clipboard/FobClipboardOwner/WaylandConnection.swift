import FobLinux
import FobOTP
import FobText

/// Wayland's wire format (wayland.freedesktop.org/docs/html/ch04.html), as far as the clipboard needs it.
///
/// libwayland would need code generated from protocol files that Debian 12 does not have.
final class WaylandConnection {
    /// The opcodes of the core protocol.
    private enum Opcode {
        static let displaySync: UInt32 = 0
        static let displayGetRegistry: UInt32 = 1
        static let registryBind: UInt32 = 0
        static let registryGlobalEvent: UInt32 = 0
    }

    enum Argument {
        /// An integer, or the id of an object.
        case number(UInt32)
        case text(String)
    }

    /// A message from the compositor. Its arguments are read from front to back.
    struct Event {
        let object: UInt32
        let opcode: UInt32
        fileprivate var unread: ArraySlice<UInt8>

        mutating func number() -> UInt32 {
            defer { unread = unread.dropFirst(4) }
            return unread.count < 4 ? 0 : unread.withUnsafeBytes { $0.loadUnaligned(as: UInt32.self) }
        }

        mutating func text() -> String {
            let count = Int(number())
            defer { unread = unread.dropFirst((count + 3) & ~3) }
            return String(decoding: unread.prefix(count).dropLast(), as: UTF8.self)
        }
    }

    let socket: FileDescriptor
    /// The compositor's interfaces, and the number by which the first of each is bound.
    private(set) var globals: [String: UInt32] = [:]
    private var lastID = display
    private var registry: UInt32 = 0
    private var input: [UInt8] = []
    private var files: [FileDescriptor] = []

    private static let display: UInt32 = 1
    private static let noAnswer = Failure("The Wayland compositor does not answer.")

    init(_ environment: Environment) throws {
        let name = environment["WAYLAND_DISPLAY"] ?? ""
        socket = try .connected(
            to: name.hasPrefix("/") ? Path(name) : Path(environment["XDG_RUNTIME_DIR"] ?? "") / name)
        registry = newID()
        try send(to: Self.display, opcode: Opcode.displayGetRegistry, .number(registry))
        for var event in try roundTrip()
        where event.object == registry && event.opcode == Opcode.registryGlobalEvent {
            let number = event.number()
            globals.merge([event.text(): number]) { first, _ in first }
        }
    }

    func newID() -> UInt32 {
        lastID += 1
        return lastID
    }

    /// An object for version 1 of an interface, or `nil` if the compositor lacks it.
    func bind(_ interface: String) throws -> UInt32? {
        guard let number = globals[interface] else { return nil }
        let id = newID()
        try send(
            to: registry, opcode: Opcode.registryBind, .number(number), .text(interface), .number(1),
            .number(id))
        return id
    }

    func send(to object: UInt32, opcode: UInt32, _ arguments: Argument...) throws {
        func word(_ number: UInt32) -> [UInt8] { withUnsafeBytes(of: number) { Array($0) } }
        let body = arguments.flatMap { argument in
            switch argument {
            case .number(let number): word(number)
            case .text(let text):
                word(UInt32(text.utf8.count + 1)) + text.utf8
                    + repeatElement(0, count: 4 - text.utf8.count % 4)
            }
        }
        // A plain write could raise SIGPIPE in a program that uses Fob's libraries.
        guard socket.send(.init(word(object) + word(UInt32(body.count + 8) << 16 | opcode) + body)) else {
            throw Self.noAnswer
        }
    }

    /// Waits until the compositor has dealt with all that was sent, and returns the events since the last call.
    func roundTrip() throws -> [Event] {
        let callback = newID()
        try send(to: Self.display, opcode: Opcode.displaySync, .number(callback))
        var events: [Event] = []
        while !events.contains(where: { $0.object == callback }) {
            guard socket.becomesReadable(within: 10) else { throw Self.noAnswer }
            events += try pendingEvents()
        }
        return events
    }

    /// The events that have arrived. Throws if the connection is closed, as it is after a protocol error.
    func pendingEvents() throws -> [Event] {
        while socket.becomesReadable(within: 0) {
            let received = try socket.receive()
            guard !received.bytes.isEmpty else { throw Self.noAnswer }
            input += received.bytes
            files += received.files
        }
        return Array(AnyIterator(nextEvent))
    }

    /// Takes the next file descriptor that came with an event.
    func takeFile() -> FileDescriptor? { files.isEmpty ? nil : files.removeFirst() }

    private func nextEvent() -> Event? {
        var header = Event(object: 0, opcode: 0, unread: input.prefix(8))
        let object = header.number()
        let sizeAndOpcode = header.number()
        let size = Int(sizeAndOpcode >> 16)
        guard size >= 8, input.count >= size else { return nil }
        defer { input.removeFirst(size) }
        return Event(object: object, opcode: sizeAndOpcode & 0xFFFF, unread: input[8..<size])
    }
}
