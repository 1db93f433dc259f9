import FobTestSupport
import Foundation

/// python-dbusmock's logind on a private bus, with two sessions: "mine" is this user's, and "theirs" is another user's.
struct Logind {
    let environment: [String: String]
    private let bus: PrivateBus
    private let service: ChildProcess

    init() throws {
        bus = try PrivateBus()
        environment = ["DBUS_SYSTEM_BUS_ADDRESS": bus.address]
        service = try ChildProcess(
            ["/usr/bin/python3", "-m", "dbusmock", "--system", "--template", "logind"],
            environment: environment)
        try eventually("logind: \(service.errors)") {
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
