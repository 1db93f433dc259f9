import CLinux
import Glibc

/// Environment variables. An empty one counts as unset.
package struct Environment: Sendable {
    private let lookUp: @Sendable (String) -> String?

    package static let current = Environment { name in getenv(name).map { String(cString: $0) } }

    package init(lookUp: @escaping @Sendable (String) -> String?) { self.lookUp = lookUp }

    package subscript(name: String) -> String? { lookUp(name).flatMap { $0.isEmpty ? nil : $0 } }

    package var homeFolder: Path? {
        (self["HOME"] ?? getpwuid(getuid()).map { String(cString: $0.pointee.pw_dir) }).map(Path.init)
    }

    /// Tells one desktop session from another. `nil` without one, and over SSH.
    package var desktopName: String? {
        let parts = ["DISPLAY", "WAYLAND_DISPLAY", "DBUS_SESSION_BUS_ADDRESS"].map { self[$0] ?? "" }
        guard self["SSH_CONNECTION"] == nil, !(parts[0] + parts[1]).isEmpty else { return nil }
        return String(decoding: parts.joined(separator: " ").utf8.prefix(300), as: UTF8.self)
    }

    /// Whether `program` is on the PATH.
    package func has(program: String) -> Bool {
        (self["PATH"] ?? "/usr/bin:/bin").split(separator: ":").contains {
            access("\($0)/\(program)", X_OK) == 0
        }
    }
}

package enum ThisProcess {
    /// The running executable, even if an upgrade has since replaced its file.
    package static let executable = "/proc/self/exe"

    package static var hostName: String {
        var name = [CChar](repeating: 0, count: 256)
        gethostname(&name, name.count - 1)
        return String(decoding: name.prefix { $0 != 0 }.map { UInt8(truncatingIfNeeded: $0) }, as: UTF8.self)
    }

    package static var processorCount: Int { max(1, Int(fob_processor_count())) }

    /// One of Fob's other programs: beside this one as built, or in `libexec/fob` or `bin` as installed.
    package static func sibling(_ name: String) throws -> String {
        let folder = Path(executable).resolved.parent
        guard
            let path = [
                folder / name, folder.parent / "libexec/fob" / name, folder.parent.parent / "bin" / name,
            ].first(where: { !$0.isAbsent })
        else {
            throw Failure(
                "This needs \(name), a part of Fob that is not installed. On Debian it is in fob-desktop.")
        }
        return path.description
    }

    /// Call first, before any secret is read.
    package static func harden() throws {
        guard fob_forbid_dumps() else { throw SystemError("turn off core dumps") }
        // A closed pipe and a file size limit become errors, which clean up after themselves.
        signal(SIGPIPE, SIG_IGN)
        signal(SIGXFSZ, SIG_IGN)
        // With a standard stream closed, the next file opened would take its place and receive its output.
        for number in STDIN_FILENO...STDERR_FILENO where fcntl(number, F_GETFD) == -1 {
            _ = open("/dev/null", O_RDONLY)
        }
    }

    /// Blanks an argument where other users can read it. They had a moment to do so.
    package static func hide(argument: String) {
        for (index, text) in CommandLine.arguments.enumerated() where text == argument && text != "-" {
            if let start = CommandLine.unsafeArgv[index] { memset(start, 0, strlen(start)) }
        }
    }

    /// Lets the user's other programs look at this one meanwhile, as the desktop portal does before it answers.
    package static func whileInspectable<Value>(_ work: () throws -> Value) rethrows -> Value {
        fob_allow_inspection()
        defer { _ = fob_forbid_dumps() }
        return try work()
    }

    /// Whether the system lets this process keep a vault's keys out of swap.
    package static var canLockMemory: Bool {
        var limit = rlimit()
        return getrlimit(Int32(__RLIMIT_MEMLOCK.rawValue), &limit) == 0 && limit.rlim_cur >= 65_536
    }

    package static func exit(status: Int32) -> Never { Glibc.exit(status) }

    /// Ends as `number` would have ended the process, so that a shell knows why.
    package static func exit(signal number: Int32) -> Never {
        signal(number, SIG_DFL)
        raise(number)
        Glibc.exit(128 + number)
    }
}
