import CFobLinux
import FobText
import Glibc

package enum ThisProcess {
    /// The running executable, even if an upgrade has since replaced its file.
    package static let executable = "/proc/self/exe"

    package static var hostName: String {
        var name = [CChar](repeating: 0, count: 256)
        gethostname(&name, name.count - 1)
        return String(nullTerminated: name)
    }

    /// Tells apart the computers that share a home folder. It is empty if the system has none.
    package static let machineID: String = {
        let bytes = (try? Path("/etc/machine-id").open().read(count: 8)) ?? []
        return String(decoding: bytes, as: UTF8.self).filter(\.isHexDigit)
    }()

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
        fob_report_lack_of_memory()
        // A closed pipe and a file size limit become errors, which clean up after themselves.
        signal(SIGPIPE, SIG_IGN)
        signal(SIGXFSZ, SIG_IGN)
        // A parent that ignores this signal passes that on, and no child's status could then be read.
        signal(SIGCHLD, SIG_DFL)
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
