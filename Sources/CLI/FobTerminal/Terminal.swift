import FobLinux
import FobOTP
import Glibc

/// A signal ended the wait for the user. The terminal is restored; the process should now end by it.
package struct Interrupted: Error {
    package let signal: Int32

    package var isControlC: Bool { signal == SIGINT }
}

/// The user's terminal, reached through /dev/tty so that it works whatever is redirected.
package final class Terminal {
    package let device: FileDescriptor
    let environment: Environment
    /// What came after a hidden answer. It serves the next question, and never reaches the shell.
    var typedAhead = Secret([])

    /// `nil` if the process has no terminal.
    package init?(environment: Environment) {
        guard let device = try? FileDescriptor(path: "/dev/tty", flags: O_RDWR) else { return nil }
        self.device = device
        self.environment = environment
    }

    package var size: (columns: Int, rows: Int) {
        var size = winsize()
        guard ioctl(device.number, UInt(TIOCGWINSZ), &size) == 0, size.ws_col > 0, size.ws_row > 0 else {
            return (80, 24)
        }
        return (Int(size.ws_col), Int(size.ws_row))
    }
}
