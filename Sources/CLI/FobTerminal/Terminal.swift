import FobLinux
import FobOTP
import Glibc

/// A signal ended a wait for the user. The terminal has been restored, and the process should now exit by that signal.
package struct Interrupted: Error {
    package let signal: Int32

    package var isControlC: Bool { signal == SIGINT }
}

/// The user's terminal, reached through /dev/tty so that it works whatever is redirected.
package final class Terminal {
    package let device: FileDescriptor
    let environment: Environment
    /// The input that followed a hidden answer. It answers the next question, and never reaches the shell.
    var typedAhead = Secret([])

    /// The size of the kernel's buffer for one line of input, in bytes.
    static let lineLimit = 4096

    /// Returns `nil` if the process has no terminal.
    package init?(environment: Environment) {
        guard let device = try? FileDescriptor(path: "/dev/tty", flags: O_RDWR) else { return nil }
        self.device = device
        self.environment = environment
    }

    /// Whether a person typed this command at a shell, and will see its output.
    ///
    /// A script may have a terminal too. But only an interactive shell makes each command the leader of the
    /// terminal's foreground process group.
    package static var isRunningTypedCommand: Bool {
        FileDescriptor.standardInput.isTerminal && FileDescriptor.standardOutput.isTerminal
            && tcgetpgrp(STDIN_FILENO) == getpid()
    }

    package var size: (columns: Int, rows: Int) {
        var size = winsize()
        guard ioctl(device.number, UInt(TIOCGWINSZ), &size) == 0, size.ws_col > 0, size.ws_row > 0 else {
            return (80, 24)
        }
        return (Int(size.ws_col), Int(size.ws_row))
    }
}
