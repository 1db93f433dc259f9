import CSystemd
import FobSupport
import Glibc

/// Hears from logind that one of the user's screens has locked, or that the computer is about to sleep.
///
/// Every call is asynchronous, so that a stuck bus cannot keep the agent from serving.
final class Logind {
    /// Readable when ``process(delayingSleep:)`` has work. `nil` once the bus is gone.
    private(set) var events: Descriptor?
    private let bus: OpaquePointer?
    private let onLock: () -> Void
    /// While this is open, a suspend waits, so that the key is gone before memory is left unattended.
    private var inhibitor: Descriptor?
    private var hasAskedForInhibitor = false

    private static let service = "org.freedesktop.login1"
    private static let (manager, session) = ("\(service).Manager", "\(service).Session")
    private static let properties = "org.freedesktop.DBus.Properties"

    /// `nil` if there is no system bus.
    init?(onLock: @escaping () -> Void) {
        var bus: OpaquePointer?
        guard sd_bus_open_system(&bus) >= 0 else { return nil }
        self.bus = bus
        self.onLock = onLock
        events = Descriptor(owning: fcntl(sd_bus_get_fd(bus), F_DUPFD_CLOEXEC, 0), name: "the system bus")
        for (interface, member) in [
            (Self.manager, "PrepareForSleep"), (Self.session, "Lock"), (Self.properties, "PropertiesChanged"),
        ] {
            sd_bus_match_signal_async(
                bus, nil, Self.service, nil, interface, member,
                { message, data, _ in Logind.handle(message, data, with: Logind.heard) }, nil,
                Unmanaged.passUnretained(self).toOpaque())
        }
    }

    deinit { sd_bus_close_unref(bus) }

    func process(delayingSleep: () -> Bool) {
        guard events != nil else { return }
        if delayingSleep(), !hasAskedForInhibitor {
            hasAskedForInhibitor = true
            call(
                "/org/freedesktop/login1", Self.manager, "Inhibit",
                ["sleep", "Fob", "Locking the vault", "delay"]
            ) { message, data, _ in
                Logind.handle(message, data, with: Logind.gotInhibitor)
            }
        }
        var status: Int32
        repeat { status = sd_bus_process(bus, nil) } while status > 0
        if status < 0 { events = nil }
        if !delayingSleep() { (inhibitor, hasAskedForInhibitor) = (nil, false) }
    }

    private static func handle(
        _ message: OpaquePointer?, _ data: UnsafeMutableRawPointer?,
        with method: (Logind) -> (OpaquePointer?) -> Void
    ) -> Int32 {
        if let data { method(Unmanaged<Logind>.fromOpaque(data).takeUnretainedValue())(message) }
        return 0
    }

    private func heard(_ signal: OpaquePointer?) {
        if sd_bus_message_is_signal(signal, Self.manager, "PrepareForSleep") > 0 {
            if Self.read("b", from: signal, as: Int32(0)) != 0 { onLock() }
        } else if sd_bus_message_is_signal(signal, Self.session, "Lock") > 0 || Self.saysLocked(signal),
            let path = sd_bus_message_get_path(signal)
        {
            call(String(cString: path), Self.properties, "Get", [Self.session, "User"]) { message, data, _ in
                Logind.handle(message, data, with: Logind.gotOwnerOfLockedSession)
            }
        }
    }

    /// If logind will not say whose it is, locking is the safe guess.
    private func gotOwnerOfLockedSession(_ reply: OpaquePointer?) {
        let isKnown = Self.enter("v", "(uo)", in: reply) && Self.enter("r", "uo", in: reply)
        if !isKnown || Self.read("u", from: reply, as: getuid()) == getuid() { onLock() }
    }

    private func gotInhibitor(_ reply: OpaquePointer?) {
        let number = Self.read("h", from: reply, as: Int32(-1))
        if number >= 0 {
            inhibitor = Descriptor(owning: fcntl(number, F_DUPFD_CLOEXEC, 0), name: "an inhibitor")
        }
    }

    /// Whether a `PropertiesChanged` signal sets `LockedHint`, as desktops that lock by themselves do.
    private static func saysLocked(_ signal: OpaquePointer?) -> Bool {
        guard text(from: signal) == session, enter("a", "{sv}", in: signal) else { return false }
        while enter("e", "sv", in: signal) {
            if text(from: signal) == "LockedHint" {
                return enter("v", "b", in: signal) && read("b", from: signal, as: Int32(0)) != 0
            }
            guard sd_bus_message_skip(signal, "v") >= 0, sd_bus_message_exit_container(signal) >= 0 else {
                break
            }
        }
        return false
    }

    private func call(
        _ path: String, _ interface: String, _ member: String, _ arguments: [String],
        then handler: sd_bus_message_handler_t
    ) {
        var message: OpaquePointer?
        guard sd_bus_message_new_method_call(bus, &message, Self.service, path, interface, member) >= 0 else {
            return
        }
        defer { sd_bus_message_unref(message) }
        for argument in arguments { sd_bus_message_append_basic(message, Self.code("s"), argument) }
        sd_bus_call_async(bus, nil, message, handler, Unmanaged.passUnretained(self).toOpaque(), 0)
    }

    private static func code(_ type: Unicode.Scalar) -> CChar { CChar(UInt8(ascii: type)) }

    private static func enter(_ type: Unicode.Scalar, _ contents: String, in message: OpaquePointer?) -> Bool
    {
        sd_bus_message_enter_container(message, code(type), contents) > 0
    }

    private static func read<Value: BitwiseCopyable>(
        _ type: Unicode.Scalar, from message: OpaquePointer?, as fallback: Value
    ) -> Value {
        var value = fallback
        _ = withUnsafeMutableBytes(of: &value) {
            sd_bus_message_read_basic(message, code(type), $0.baseAddress)
        }
        return value
    }

    private static func text(from message: OpaquePointer?) -> String? {
        read("s", from: message, as: UnsafePointer<CChar>?.none).map { String(cString: $0) }
    }
}
