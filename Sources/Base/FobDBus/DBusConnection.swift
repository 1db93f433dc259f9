internal import CFobSystemd
import FobLinux
import Glibc

/// A connection to D-Bus, for one thread.
package final class DBusConnection {
    package struct Interface: Sendable {
        package let service: String
        package let path: String
        package let name: String

        package init(service: String, path: String, name: String) {
            self.service = service
            self.path = path
            self.name = name
        }

        package func property(_ property: String) -> Call {
            Interface(service: service, path: path, name: "org.freedesktop.DBus.Properties").method(
                "Get", .string(name), .string(property))
        }

        package func method(_ member: String, _ arguments: DBusValue...) -> Call { (self, member, arguments) }
    }

    package typealias Call = (interface: Interface, member: String, arguments: [DBusValue])

    /// Becomes readable when ``process()`` has work. It is `nil` once the connection is lost.
    package private(set) var events: FileDescriptor?
    private let connection: OpaquePointer?

    package static func system() -> DBusConnection? { DBusConnection(opening: sd_bus_open_system) }

    package static func session() -> DBusConnection? { DBusConnection(opening: sd_bus_open_user) }

    private init?(opening open: (UnsafeMutablePointer<OpaquePointer?>?) -> Int32) {
        var connection: OpaquePointer?
        guard open(&connection) >= 0 else { return nil }
        self.connection = connection
        events = FileDescriptor(owning: fcntl(sd_bus_get_fd(connection), F_DUPFD_CLOEXEC, 0), name: "a bus")
    }

    deinit { sd_bus_close_unref(connection) }

    /// Runs the handlers of whatever has arrived.
    package func process() {
        var status: Int32
        repeat { status = sd_bus_process(connection, nil) } while status > 0
        if status < 0 { events = nil }
    }

    /// Calls `handler` for each signal named `member`.
    package func watch(
        _ member: String, of interface: String, from service: String,
        _ handler: @escaping (DBusMessage) -> Void
    ) {
        register(Handler(observing: handler)) {
            sd_bus_match_signal_async(connection, $0, service, nil, interface, member, $1, nil, $2)
        }
    }

    /// The name that the bus gave this connection.
    package var uniqueName: String? {
        var name: UnsafePointer<CChar>?
        return sd_bus_get_unique_name(connection, &name) >= 0 ? name.map { String(cString: $0) } : nil
    }

    /// Takes a well-known name from any process that has it. Another process can take it in turn.
    package func takeName(_ name: String) -> Bool {
        let flags = UInt64(SD_BUS_NAME_ALLOW_REPLACEMENT | SD_BUS_NAME_REPLACE_EXISTING)
        return sd_bus_request_name(connection, name, flags) >= 0
    }

    /// Answers the calls to an interface. If `answer` returns `nil`, the caller is told that there is no such method.
    package func serve(
        _ interface: String, at path: String,
        _ answer: @escaping (_ method: String, _ arguments: [DBusValue]) -> [DBusValue]?
    ) {
        let handler = Handler { call in
            var pointer: OpaquePointer?
            guard sd_bus_message_is_method_call(call.pointer, interface, nil) > 0,
                let method = sd_bus_message_get_member(call.pointer),
                let values = answer(String(cString: method), call.readValues()),
                sd_bus_message_new_method_return(call.pointer, &pointer) >= 0
            else { return false }
            let reply = DBusMessage(owning: pointer)
            values.forEach(reply.append)
            return withExtendedLifetime(reply) { sd_bus_send(nil, reply.pointer, nil) >= 0 }
        }
        register(handler) { sd_bus_add_object(connection, $0, path, $1, $2) }
    }

    /// Sends a call and does not wait. If it fails, the handler gets a message that has no values.
    package func send(_ call: Call, then handler: @escaping (DBusMessage) -> Void) {
        guard let message = message(for: call) else { return }
        register(Handler(observing: handler)) {
            sd_bus_call_async(connection, $0, message.pointer, $1, $2, 0)
        }
    }

    /// Sends a call and waits. Returns the reply, or `nil` for an error or after `seconds`.
    @discardableResult
    package func call(_ call: Call, timeout seconds: UInt64 = 2) -> DBusMessage? {
        try? reply(to: call, timeout: seconds)
    }

    struct CallError: Error {
        /// The D-Bus name of the error, or an empty text if the call could not be sent.
        let name: String
    }

    func reply(to call: Call, timeout seconds: UInt64) throws(CallError) -> DBusMessage {
        var reply: OpaquePointer?
        var error = sd_bus_error()
        defer { sd_bus_error_free(&error) }
        guard let message = message(for: call),
            sd_bus_call(connection, message.pointer, seconds * 1_000_000, &error, &reply) >= 0
        else {
            throw CallError(name: error.name.map { String(cString: $0) } ?? "")
        }
        return DBusMessage(owning: reply)
    }

    private func message(for call: Call) -> DBusMessage? {
        var pointer: OpaquePointer?
        let (target, member, arguments) = call
        guard
            sd_bus_message_new_method_call(
                connection, &pointer, target.service, target.path, target.name, member) >= 0
        else {
            return nil
        }
        let message = DBusMessage(owning: pointer)
        arguments.forEach(message.append)
        return message
    }

    private final class Handler {
        /// Returns whether the message has been answered, so that no other handler gets it.
        let run: (DBusMessage) -> Bool

        init(_ run: @escaping (DBusMessage) -> Bool) { self.run = run }

        init(observing observe: @escaping (DBusMessage) -> Void) {
            run = {
                observe($0)
                return false
            }
        }
    }

    /// Hands the handler to sd-bus, which releases it when the call is answered or the connection closes.
    private func register(
        _ handler: Handler,
        by add: (UnsafeMutablePointer<OpaquePointer?>, sd_bus_message_handler_t, UnsafeMutableRawPointer) ->
            Int32
    ) {
        var slot: OpaquePointer?
        let handler = Unmanaged.passRetained(handler)
        let callback: sd_bus_message_handler_t = { message, data, _ in
            let isAnswered = data.map { Unmanaged<Handler>.fromOpaque($0) }?.takeUnretainedValue().run(
                DBusMessage(owning: sd_bus_message_ref(message)))
            return isAnswered == true ? 1 : 0
        }
        guard add(&slot, callback, handler.toOpaque()) >= 0 else {
            handler.release()
            return
        }
        sd_bus_slot_set_destroy_callback(slot) { data in
            data.map { Unmanaged<Handler>.fromOpaque($0) }?.release()
        }
        sd_bus_slot_set_floating(slot, 1)
        sd_bus_slot_unref(slot)
    }
}
