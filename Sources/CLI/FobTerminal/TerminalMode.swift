import CFobLinux
import FobLinux
import FobOTP
import Glibc

/// A temporary change to a terminal's mode. It is undone on return, on an error or a signal, on Ctrl-Z and on a crash.
///
/// Signals are blocked and read from a descriptor, so that they unwind the stack like any error.
struct TerminalMode {
    enum Event {
        case input(Secret)
        /// The window was resized, or the process was resumed.
        case redraw
        case timeout
    }

    private let device: FileDescriptor
    private let signals: FileDescriptor
    private let original: termios
    private let changed: termios
    /// The escape sequences to write on entering and leaving the mode.
    private let sequences: (enter: String, leave: String)

    static func with<Result>(
        _ terminal: Terminal, turningOff flags: Int32, enter: String = "", leave: String = "",
        _ body: (TerminalMode) throws -> Result
    ) throws -> Result {
        var original = termios()
        guard tcgetattr(terminal.device.number, &original) == 0 else {
            throw SystemError(summary: "Cannot use the terminal")
        }
        var changed = original
        changed.c_lflag = (changed.c_lflag | tcflag_t(ICANON | ISIG | ECHO)) & ~tcflag_t(flags)
        changed.c_iflag |= tcflag_t(ICRNL)

        var previousMask = sigset_t()
        pthread_sigmask(SIG_SETMASK, nil, &previousMask)
        let signals = try FileDescriptor.catching(signals: [
            SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP, SIGCONT, SIGWINCH,
        ])
        defer { pthread_sigmask(SIG_SETMASK, &previousMask, nil) }

        let mode = TerminalMode(
            device: terminal.device, signals: signals, original: original,
            changed: changed, sequences: (enter, leave))
        mode.enter()
        defer { mode.leave() }
        return try body(mode)
    }

    /// Waits for the next event. There is no time limit if `seconds` is `nil`.
    func nextEvent(within seconds: Double? = nil) throws -> Event {
        guard let ready = [signals, device].wait(seconds: seconds).first else { return .timeout }
        guard ready === signals else {
            guard let input = try? device.readSome(upTo: Terminal.lineLimit) else {
                throw Interrupted(signal: SIGHUP)
            }
            return .input(input)
        }
        var signal = signalfd_siginfo()
        _ = read(signals.number, &signal, MemoryLayout.size(ofValue: signal))
        switch Int32(signal.ssi_signo) {
        case SIGWINCH: break
        case SIGTSTP: suspend()
        case SIGCONT: enter()
        case let number: throw Interrupted(signal: number)
        }
        return .redraw
    }

    /// Reads all further input, even an unfinished line, until it pauses for `seconds`.
    func drain(untilPauseOf seconds: Double) -> Secret {
        var unbuffered = changed
        unbuffered.c_lflag &= ~tcflag_t(ICANON)
        tcsetattr(device.number, TCSANOW, [unbuffered])
        var input = SecretBuilder()
        while device.becomesReadable(within: seconds),
            let more = try? device.readSome(upTo: Terminal.lineLimit),
            !more.isEmpty
        { input.append(more) }
        return input.secret
    }

    private func enter() {
        fob_restore_on_crash(device.number, [original], sequences.leave)
        tcsetattr(device.number, TCSANOW, [changed])
        try? device.write(sequences.enter)
    }

    private func leave() {
        try? device.write(sequences.leave)
        tcsetattr(device.number, TCSANOW, [original])
        fob_restore_on_crash(device.number, nil, nil)
    }

    /// Stops the process as Ctrl-Z would, with the original mode in force until it is resumed.
    private func suspend() {
        leave()
        let mask = [signalSet([SIGTSTP])]
        raise(SIGTSTP)
        pthread_sigmask(SIG_UNBLOCK, mask, nil)
        pthread_sigmask(SIG_BLOCK, mask, nil)
        enter()
    }
}
