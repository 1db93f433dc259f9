import FobLinux
import FobText

/// The clipboard through Wayland's data control, which Plasma and the wlroots compositors have.
final class WaylandClipboard: ClipboardOwner {
    /// The opcodes of the data control protocol.
    private enum Opcode {
        static let managerCreateDataSource: UInt32 = 0
        static let managerGetDataDevice: UInt32 = 1
        static let deviceSetSelection: UInt32 = 0
        static let sourceOffer: UInt32 = 0
        static let sourceDestroy: UInt32 = 1
        static let sourceSendEvent: UInt32 = 0
    }

    private let connection: WaylandConnection
    private let device: UInt32
    private let source: UInt32
    private var contents: [(type: String, bytes: [UInt8])] = []
    private var isOwner = true

    /// Uses the standard protocol or its wlroots predecessor, which has the same messages.
    init(_ connection: WaylandConnection) throws {
        guard
            let manager = try connection.bind("ext_data_control_manager_v1")
                ?? connection.bind("zwlr_data_control_manager_v1"),
            let seat = try connection.bind("wl_seat")
        else { throw Failure("The compositor has no data control.") }
        self.connection = connection
        source = connection.newID()
        try connection.send(to: manager, opcode: Opcode.managerCreateDataSource, .number(source))
        device = connection.newID()
        try connection.send(to: manager, opcode: Opcode.managerGetDataDevice, .number(device), .number(seat))
    }

    var events: FileDescriptor { connection.socket }

    func offer(_ text: String) throws {
        contents = clipboardContents(for: text)
        for (type, _) in contents { try connection.send(to: source, opcode: Opcode.sourceOffer, .text(type)) }
        try connection.send(to: device, opcode: Opcode.deviceSetSelection, .number(source))
        answer(try connection.roundTrip())
    }

    func serve() -> Bool {
        guard let events = try? connection.pendingEvents() else { return false }
        answer(events)
        return isOwner
    }

    /// Destroying the source empties the clipboard only if the source is still the selection.
    func clear() {
        try? connection.send(to: source, opcode: Opcode.sourceDestroy)
        _ = try? connection.roundTrip()
    }

    private func answer(_ events: [WaylandConnection.Event]) {
        for var event in events where event.object == source {
            guard event.opcode == Opcode.sourceSendEvent else {
                // The only other event is "cancelled": something else has been copied.
                isOwner = false
                continue
            }
            let type = event.text()
            try? connection.takeFile()?.write(contents.first { $0.type == type }?.bytes ?? [])
        }
    }
}
