import FobLinux
import FobOTP
import FobText
import Glibc

/// The program that ran the askpass program, which decides whether the host in a prompt can be believed.
///
/// OpenSSH before 8.5, and other clients such as Dropbear's, pass on a server's question without a prefix. Their
/// server could write the prefix of any host itself.
package enum SSHCaller: Equatable, Sendable {
    /// One run of ssh.
    package struct Run: Equatable, Sendable {
        let id: String
        /// In seconds since 1970.
        let startedAt: Double
    }

    /// OpenSSH 8.5 or later.
    case openSSH(Run)
    /// The user or their script, who could ask for any code anyway.
    case user
    case untrusted

    private static let shells: Set = ["sh", "dash", "bash", "zsh", "fish", "ksh"]

    /// Finds the caller of this process. It looks past shells, so that a wrapper script changes nothing.
    package init(environment: Environment) {
        var process = RunningProcess(id: getppid())
        while let shell = process, Self.shells.contains(shell.name) { process = shell.parent }
        if let process, process.name == "ssh" {
            self = Self.writesPrefix(version: process.version) ? .openSSH(process.run) : .untrusted
        } else {
            // A client finds its askpass program through this variable, and reads the answer from a pipe.
            let mayBeAnotherClient =
                environment["SSH_ASKPASS"] != nil && !FileDescriptor.standardOutput.isTerminal
            self = mayBeAnotherClient ? .untrusted : .user
        }
    }

    /// - Parameter version: What `ssh -V` prints, such as `OpenSSH_9.2p1 Debian-2, OpenSSL 3.0.19`.
    package static func writesPrefix(version: String) -> Bool {
        let product = "OpenSSH_"
        guard version.hasPrefix(product) else { return false }
        let numbers = version.dropFirst(product.count).prefix { $0.isNumber || $0 == "." }
            .split(separator: ".").compactMap { Int($0) }
        return !numbers.lexicographicallyPrecedes([8, 5])
    }
}

/// What /proc says about a process.
private struct RunningProcess {
    /// The file name of its program.
    let name: String
    let run: SSHCaller.Run
    private let program: Path
    private let parentID: pid_t?

    init?(id: pid_t) {
        let folder = Path("/proc/\(id)")
        guard let status = try? (folder / "stat").open().readAll(limit: 1 << 16).revealText() else {
            return nil
        }
        // The fields are counted from the end of the process's title, which can hold spaces and brackets.
        let fields = status.split(separator: ")").last?.split(separator: " ") ?? []
        guard fields.count > 19 else { return nil }
        program = folder / "exe"
        name = program.resolved.name
        let age = WallClock.uptime - (Double(fields[19]) ?? 0) / Double(sysconf(Int32(_SC_CLK_TCK)))
        // The time when it started is part of the ID, since the kernel reuses process IDs.
        run = SSHCaller.Run(id: "\(id)-\(fields[19])", startedAt: WallClock.system.preciseNow - age)
        parentID = pid_t(fields[1])
    }

    var parent: RunningProcess? { parentID.flatMap(RunningProcess.init) }

    /// This asks the very program that is running, and not whichever ssh is on the path. It answers on standard error.
    var version: String {
        let query = Subprocess("/bin/sh", "-c", #"exec "$0" -V 2>&1"#, program.description)
        return (try? query.output(limit: 4096).revealText()) ?? ""
    }
}
