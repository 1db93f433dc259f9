import Glibc

/// Environment variables. An empty one counts as unset.
package struct Environment: Sendable {
    private let lookUp: @Sendable (String) -> String?

    package static let current = Environment { name in getenv(name).map { String(cString: $0) } }

    /// The variables that tell a program which display to use.
    package static let displayVariables = ["WAYLAND_DISPLAY", "DISPLAY", "XAUTHORITY"]

    package init(lookUp: @escaping @Sendable (String) -> String?) { self.lookUp = lookUp }

    package subscript(name: String) -> String? { lookUp(name).flatMap { $0.isEmpty ? nil : $0 } }

    /// This environment with some variables overridden. An empty value removes one.
    package func with(_ changes: [String: String]) -> Environment {
        Environment { changes[$0] ?? lookUp($0) }
    }

    package var homeFolder: Path? {
        (self["HOME"] ?? getpwuid(getuid()).map { String(cString: $0.pointee.pw_dir) }).map(Path.init)
    }

    package var hasDisplay: Bool { (self["WAYLAND_DISPLAY"] ?? self["DISPLAY"]) != nil }

    /// Text that identifies the desktop session. It is `nil` without a display, and over SSH.
    package var desktopSessionID: String? {
        let parts = ["DISPLAY", "WAYLAND_DISPLAY", "DBUS_SESSION_BUS_ADDRESS"].map { self[$0] ?? "" }
        guard self["SSH_CONNECTION"] == nil, hasDisplay else { return nil }
        return String(decoding: parts.joined(separator: " ").utf8.prefix(300), as: UTF8.self)
    }

    /// Whether `program` is on the PATH.
    package func has(program: String) -> Bool { !paths(of: program).isEmpty }

    /// The paths of every executable named `program` on the PATH.
    package func paths(of program: String) -> [Path] {
        (self["PATH"] ?? "/usr/bin:/bin").split(separator: ":").map { Path("\($0)/\(program)") }
            .filter { access($0.description, X_OK) == 0 }
    }
}
