import FobClipboardExpiry
import FobLinux
import FobText

/// Copies a secret to the clipboard of the computer at which the user sits.
///
/// It tries `fob-clipboard` first, then a tool such as wl-copy, and then the terminal (OSC 52).
package struct Clipboard: Sendable {
    /// What happens to the copied text.
    package enum Outcome: Equatable, Sendable {
        /// The text is marked as secret. It is cleared when the vault locks, and after `seconds` unless that is 0.
        case protected(seconds: UInt64)
        /// The text may stay on the clipboard, and a clipboard manager may save it.
        case unprotected
        case sentToTerminal

        package var message: String {
            switch self {
            case .protected(0): "Copied."
            case .protected(let seconds): "Copied; the clipboard clears in \(TimeFormat.duration(seconds))."
            case .unprotected: "Copied. \(Clipboard.unprotectedWarning)"
            case .sentToTerminal: "Sent to the terminal's clipboard, which Fob cannot clear."
            }
        }
    }

    package static let unprotectedWarning =
        "On this desktop Fob cannot promise to clear the clipboard, or to keep a copy out of its history."

    /// The hidden command that calls ``clearLater(_:)``. It is started after a tool has copied.
    package static let clearingCommand = "clear-clipboard"

    private let permit: ClipboardPermit
    private let environment: Environment
    private let terminal: FileDescriptor?
    /// `fob-clipboard`, if it is installed and there is a display.
    private let helper: Subprocess?
    private let tools: [ClipboardTool]

    /// Throws if copying is not possible, so that a caller finds out before it advances an HOTP counter.
    ///
    /// - Parameter home: The folder of the vault whose locking clears the clipboard.
    package init(home: Path, environment: Environment, terminal: FileDescriptor?) throws {
        let isOverSSH = environment["SSH_CONNECTION"] != nil && terminal != nil
        let environment = isOverSSH ? Self.withoutServerDisplays(environment) : environment
        permit = ClipboardPermit(home: home.resolved)
        self.environment = environment
        self.terminal = terminal
        helper =
            environment.hasDisplay
            ? try? Subprocess(.clipboard).onDisplay(of: environment) : nil
        tools = ClipboardTool.available(in: environment)
        guard !tools.isEmpty || terminal != nil || canProtectCopies else {
            throw Failure(
                "There is no clipboard to copy to.",
                remedy: ClipboardRemedy.installToolOrUseTerminal
            )
        }
    }

    /// Over SSH, someone else may be sitting at the server's own displays. Only a forwarded display is the user's.
    private static func withoutServerDisplays(_ environment: Environment) -> Environment {
        // The name of a forwarded display starts with a host, as in "localhost:10".
        let isForwarded = environment["DISPLAY"].map { !$0.hasPrefix(":") } ?? false
        return environment.with(
            isForwarded ? ["WAYLAND_DISPLAY": ""] : ["WAYLAND_DISPLAY": "", "DISPLAY": ""])
    }

    /// Whether a copy will be ``Outcome/protected(seconds:)``. This asks the display.
    package var canProtectCopies: Bool { askHelper([:]) }

    /// The program that copies where Fob cannot, or `nil` if only the terminal is left.
    package var toolName: String? { tools.first?.name }

    /// - Parameter timeout: The seconds until the text is cleared. With 0, a protected copy stays until the vault
    ///   locks, and an unprotected one is never cleared.
    package func copy(_ text: String, timeout: UInt64) throws -> Outcome {
        // The helper watches the permit in this folder, and clears the clipboard when a lock revokes it.
        let home = environment.hasDisplay && permit.grant() ? permit.home.description : nil
        if askHelper(["text": text, "seconds": timeout, "home": home]) {
            return .protected(seconds: timeout)
        }
        for tool in tools where (try? tool.copy.onDisplay(of: environment).run(input: text)) != nil {
            guard timeout > 0 else { return .unprotected }
            let arguments = [Self.clearingCommand, tool.name, String(timeout), home].compactMap(\.self)
            try Subprocess(.command, arguments: arguments).onDisplay(of: environment)
                .detach(input: text)
            return .unprotected
        }
        guard let terminal else {
            throw Failure("The clipboard did not accept the text.", remedy: ClipboardRemedy.checkDisplay)
        }
        try terminal.write("\u{1B}]52;c;\(Base64.encode(Array(text.utf8)))\u{07}")
        // By default tmux ignores OSC 52 from programs, but it will send one itself.
        if environment["TMUX"] != nil {
            try? Subprocess("tmux", "load-buffer", "-w", "-b", "fob", "-", ";", "delete-buffer", "-b", "fob")
                .run(input: text)
        }
        // Terminals do not let programs read the clipboard, so clearing it could destroy something copied later.
        return .sentToTerminal
    }

    /// Reads a text from standard input, waits, and then clears the clipboard if it still holds that text.
    ///
    /// - Parameter arguments: The tool's name, the seconds to wait, and optionally the vault's folder.
    package static func clearLater(_ arguments: [String]) throws {
        let text = try FileDescriptor.standardInput.readAll(limit: 1 << 16)
        let deadline = ClipboardDeadline(
            seconds: max(1, arguments.dropFirst().first.flatMap { UInt64($0) } ?? 0),
            permit: arguments.dropFirst(2).first.map { ClipboardPermit(home: Path($0)) }, ownsProcess: true)
        while !deadline.hasPassed { deadline.wait() }
        try ClipboardTool.all.first { $0.name == arguments.first }?.clear(ifHolding: text)
    }

    /// Returns whether the helper reports success. The timeout is long, because GNOME may have to start Xwayland.
    private func askHelper(_ request: JSON) -> Bool {
        (try? helper?.startWithConnection())?.ask(request, within: 30) != nil
    }
}
