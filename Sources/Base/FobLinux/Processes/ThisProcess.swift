import CFobLinux
import FobText
import Glibc

/// Facts about the running process and its computer, and its protections.
package enum ThisProcess {
    /// The running executable, even if an upgrade has since replaced its file.
    package static let executable = "/proc/self/exe"

    package static var hostName: String {
        var name = [CChar](repeating: 0, count: 256)
        gethostname(&name, name.count - 1)
        return String(nullTerminated: name)
    }

    /// An ID that tells apart the computers that share a home folder. It is empty if the system has none.
    package static let machineID: String = {
        let bytes = (try? Path("/etc/machine-id").open().read(count: 8)) ?? []
        return String(decoding: bytes, as: UTF8.self).filter(\.isHexDigit)
    }()

    package static var processorCount: Int { max(1, Int(fob_processor_count())) }

    /// Turns off core dumps and debugging, and resets what a parent could have set badly. Call it before reading any secret.
    package static func harden() throws {
        guard fob_forbid_dumps() else { throw SystemError(summary: "Cannot turn off core dumps") }
        fob_report_lack_of_memory()
        // These signals would kill the process at once. Ignored, they become errors, so cleanup code still runs.
        signal(SIGPIPE, SIG_IGN)
        signal(SIGXFSZ, SIG_IGN)
        // If the parent ignored SIGCHLD, this process does too, and could then read no child's exit status.
        signal(SIGCHLD, SIG_DFL)
        // With a standard stream closed, the next file opened would get its number and receive its output.
        for number in STDIN_FILENO...STDERR_FILENO where fcntl(number, F_GETFD) == -1 {
            _ = open("/dev/null", O_RDONLY)
        }
    }

    /// Makes allocations fail beyond `bytes`. A lower limit that is in force already stays.
    package static func limitMemory(to bytes: Int) {
        var limit = rlimit(rlim_cur: rlim_t(bytes), rlim_max: rlim_t(bytes))
        setrlimit(__rlimit_resource_t(RLIMIT_DATA.rawValue), &limit)
    }

    /// Erases an argument from the command line that other users can read. It was visible until now.
    package static func hide(argument: String) {
        for (index, text) in CommandLine.arguments.enumerated() where text == argument && text != "-" {
            if let start = CommandLine.unsafeArgv[index] { memset(start, 0, strlen(start)) }
        }
    }

    /// Lets the user's other programs inspect this one during `work`. The desktop portal does so before it answers.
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

    /// Ends the process by this signal, so that a shell knows the cause.
    package static func exit(signal number: Int32) -> Never {
        signal(number, SIG_DFL)
        raise(number)
        Glibc.exit(128 + number)
    }
}
