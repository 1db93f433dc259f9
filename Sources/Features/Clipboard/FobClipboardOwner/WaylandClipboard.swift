import FobLinux
import FobText

/// The clipboard through Wayland's data control, which Plasma and the wlroots compositors have.
final class WaylandClipboard: ClipboardOwner {
    private let connection: WaylandConnection
    private let device: UInt32
    private let source: UInt32
    private var contents: [(type: String, bytes: [UInt8])] = []
    private var isOwner = true

    /// The standard protocol and its forerunner have the same messages.
    init(_ connection: WaylandConnection) throws {
        guard
            let manager = try connection.bind("ext_data_control_manager_v1")
                ?? connection.bind("zwlr_data_control_manager_v1"),
            let seat = try connection.bind("wl_seat")
        else { throw Failure("The compositor has no data control.") }
        self.connection = connection
        source = connection.newID()
        try connection.send(to: manager, opcode: 0, .number(source))  // create_data_source
        device = connection.newID()
        try connection.send(to: manager, opcode: 1, .number(device), .number(seat))  // get_data_device
    }

    var events: FileDescriptor { connection.socket }

    func offer(_ text: String) throws {
        contents = clipboardContents(for: text)
        for (type, _) in contents { try connection.send(to: source, opcode: 0, .text(type)) }  // offer
        try connection.send(to: device, opcode: 0, .number(source))  // set_selection
        answer(try connection.roundTrip())
    }

    func serve() -> Bool {
        guard let events = try? connection.waitingEvents() else { return false }
        answer(events)
        return isOwner
    }

    /// Destroying the source empties the clipboard only if it is still the one there.
    func clear() {
        try? connection.send(to: source, opcode: 1)  // destroy
        _ = try? connection.roundTrip()
    }

    private func answer(_ events: [WaylandConnection.Event]) {
        for var event in events where event.object == source {
            guard event.opcode == 0 else {  // cancelled, rather than send
                isOwner = false
                continue
            }
            let type = event.text()
            try? connection.takeFile()?.write(contents.first { $0.type == type }?.bytes ?? [])
        }
    }
}
