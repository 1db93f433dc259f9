internal import CFobXCB
import FobLinux
import FobText
import Glibc

/// The CLIPBOARD selection of X11 (ICCCM, section 2).
final class X11Clipboard: ClipboardOwner {
    let events: FileDescriptor
    private let connection: OpaquePointer?
    private let window: xcb_window_t
    /// Whether this is Xwayland, whose clipboard is of use only if the compositor follows it.
    private let isXwayland: Bool
    private var contents: [(type: xcb_atom_t, bytes: [UInt8])] = []
    private var isOwner = false
    /// Whether any client has requested the selection since it was last taken.
    private var wasRequested = false

    private lazy var selection = atom("CLIPBOARD")
    private lazy var targets = atom("TARGETS")

    init?(display: String, isXwayland: Bool) {
        let connection = xcb_connect(display, nil)
        guard xcb_connection_has_error(connection) == 0,
            let root = xcb_setup_roots_iterator(xcb_get_setup(connection)).data?.pointee.root
        else {
            xcb_disconnect(connection)
            return nil
        }
        self.connection = connection
        self.isXwayland = isXwayland
        events = FileDescriptor(
            owning: fcntl(xcb_get_file_descriptor(connection), F_DUPFD_CLOEXEC, 0), name: "the display")
        window = xcb_generate_id(connection)
        xcb_create_window(
            connection, 0, window, root, 0, 0, 1, 1, 0, UInt16(XCB_WINDOW_CLASS_INPUT_ONLY.rawValue), 0, 0,
            nil)
    }

    deinit { xcb_disconnect(connection) }

    func offer(_ text: String) throws {
        contents = clipboardContents(for: text).map { (atom($0.type), $0.bytes) }
        guard takeSelection() else { throw Failure("The display did not give up its clipboard.") }
        guard isXwayland else { return }
        // A compositor that follows this clipboard asks about each new selection at once.
        serve(forSeconds: 10) { wasRequested }
        guard wasRequested else { throw Failure("The compositor does not follow Xwayland's clipboard.") }
    }

    func serve() -> Bool {
        while let event = xcb_poll_for_event(connection) {
            defer { free(event) }
            switch Int32(event.pointee.response_type & 0x7F) {
            case XCB_SELECTION_CLEAR: isOwner = false
            case XCB_SELECTION_REQUEST:
                answer(UnsafeRawPointer(event).load(as: xcb_selection_request_event_t.self))
            default: break
            }
        }
        // The process is about to exit, and the server would drop the answers that it has not read by then.
        if !isOwner { waitForServer() }
        return isOwner && xcb_connection_has_error(connection) == 0
    }

    /// GNOME keeps a copy of the clipboard, and puts it back when the owner exits. It drops that copy for a new
    /// selection, so the secret is first replaced by one that offers nothing.
    func clear() {
        contents = []
        defer { stopServing() }
        guard ownsSelection, takeSelection() else { return }
        serve(forSeconds: isXwayland ? 60 : 0) { wasRequested }
        // The compositor needs a moment to act on the answer.
        serve(forSeconds: 2) { false }
    }

    /// A client that asks an owner as it exits would wait forever. So the window is destroyed first, and then the last
    /// requests are answered.
    private func stopServing() {
        xcb_destroy_window(connection, window)
        waitForServer()
        isOwner = false
        _ = serve()
    }

    /// Makes a round trip, after which the server has handled every earlier request.
    private func waitForServer() { _ = ownsSelection }

    private var ownsSelection: Bool {
        let reply = xcb_get_selection_owner_reply(
            connection, xcb_get_selection_owner(connection, selection), nil)
        defer { free(reply) }
        return reply?.pointee.owner == window
    }

    private func takeSelection() -> Bool {
        wasRequested = false
        xcb_set_selection_owner(connection, window, selection, xcb_timestamp_t(XCB_CURRENT_TIME))
        isOwner = ownsSelection
        return isOwner
    }

    private func serve(forSeconds seconds: Double, orUntil isDone: () -> Bool) {
        let deadline = WallClock.uptime + seconds
        while serve(), !isDone(), WallClock.uptime < deadline {
            _ = events.becomesReadable(within: deadline - WallClock.uptime)
        }
    }

    private func answer(_ request: xcb_selection_request_event_t) {
        wasRequested = true
        // The oldest clients name no property.
        var property = request.property == XCB_NONE ? request.target : request.property
        let mode = UInt8(XCB_PROP_MODE_REPLACE.rawValue)
        if request.target == targets {
            let types = [targets] + contents.map(\.type)
            xcb_change_property(
                connection, mode, request.requestor, property, XCB_ATOM_ATOM.rawValue, 32,
                UInt32(types.count), types)
        } else if let (type, bytes) = contents.first(where: { $0.type == request.target }) {
            xcb_change_property(
                connection, mode, request.requestor, property, type, 8, UInt32(bytes.count), bytes)
        } else {
            property = xcb_atom_t(XCB_NONE)
        }
        let notifyEvent = xcb_selection_notify_event_t(
            response_type: UInt8(XCB_SELECTION_NOTIFY), pad0: 0, sequence: 0, time: request.time,
            requestor: request.requestor,
            selection: request.selection, target: request.target, property: property)
        // Every event takes 32 bytes on the wire.
        let padded =
            withUnsafeBytes(of: notifyEvent) { $0.map(CChar.init(truncatingIfNeeded:)) }
            + repeatElement(0, count: 8)
        xcb_send_event(connection, 0, request.requestor, 0, padded)
        xcb_flush(connection)
    }

    private func atom(_ name: String) -> xcb_atom_t {
        let reply = xcb_intern_atom_reply(
            connection, xcb_intern_atom(connection, 0, UInt16(name.utf8.count), name), nil)
        defer { free(reply) }
        return reply?.pointee.atom ?? xcb_atom_t(XCB_NONE)
    }
}
