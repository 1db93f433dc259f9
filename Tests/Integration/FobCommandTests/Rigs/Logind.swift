import FobTestSupport
import Foundation

/// python-dbusmock's logind on a private bus, with a session of this user's and one of another's.
struct Logind {
    let environment: [String: String]
    private let running: (PrivateBus, ChildProcess)

    init() throws {
        let bus = try PrivateBus()
        environment = ["DBUS_SYSTEM_BUS_ADDRESS": bus.address]
        running = (
            bus,
            try ChildProcess(
                ["/usr/bin/python3", "-m", "dbusmock", "--system", "--template", "logind"],
                environment: environment)
        )
        try eventually("logind: \(running.1.errors)") {
            try call("", "DBus.Mock.AddSession", "theirs", "seat0", "\(getuid() + 1)", "other", "true").status
                == 0
        }
        try call("", "DBus.Mock.AddSession", "mine", "seat0", "\(getuid())", "me", "true")
    }

    func lock(_ session: String = "mine") throws { try call("/session/\(session)", "login1.Session.Lock") }

    func setLockedHint(_ value: Bool) throws {
        try call("/session/mine", "login1.Session.SetLockedHint", "\(value)")
    }

    func prepareForSleep(_ value: Bool) throws {
        try call(
            "", "DBus.Mock.EmitSignal", "org.freedesktop.login1.Manager", "PrepareForSleep", "b",
            "[<\(value)>]")
    }

    func isDelayingSleep() throws -> Bool {
        try call("", "login1.Manager.ListInhibitors").output.contains("Fob")
    }

    @discardableResult
    private func call(_ path: String, _ method: String, _ arguments: String...) throws -> ProcessResult {
        let target = ["--dest", "org.freedesktop.login1", "--object-path", "/org/freedesktop/login1\(path)"]
        return try run(
            ["gdbus", "call", "--system"] + target + ["--method", "org.freedesktop.\(method)"] + arguments,
            environment: environment)
    }
}
