import FobClipboardExpiry
import FobLinux
import FobText

/// Copies a secret to the clipboard that the user is sitting at. The commands, the agent and the app all use this.
package struct Clipboard: Sendable {
    /// What becomes of a copy.
    package enum Outcome: Equatable, Sendable {
        /// It is marked as secret, and is cleared on locking and after this many seconds, unless that is 0.
        case protected(seconds: UInt64)
        /// It may stay, and a clipboard manager may keep it.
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

    /// After a tool has copied, `fob` runs with this word and two or three more, for ``clearLater(_:)``.
    package static let clearingCommand = "clear-clipboard"

    private let permit: ClipboardPermit
    private let environment: Environment
    private let terminal: FileDescriptor?
    /// `fob-clipboard`, if it is installed and there is a display.
    private let helper: Subprocess?
    private let tools: [ClipboardTool]

    /// Throws if there is no way to copy, so that a caller can know before spending an HOTP code.
    ///
    /// - Parameter home: That of the vault whose locking clears the clipboard.
    package init(home: Path, environment: Environment, terminal: FileDescriptor?) throws {
        // Over SSH, a display of the remote machine is not the user's; a forwarded one has a host name.
        let isForwarded = environment["DISPLAY"]?.hasPrefix(":") == false
        let isRemote = environment["SSH_CONNECTION"] != nil && terminal != nil
        let foreignDisplays =
            !isRemote ? [] : isForwarded ? ["WAYLAND_DISPLAY"] : ["WAYLAND_DISPLAY", "DISPLAY"]
        let environment = environment.with(Dictionary(foreignDisplays.map { ($0, "") }) { $1 })
        permit = ClipboardPermit(home: home.resolved)
        self.environment = environment
        self.terminal = terminal
        helper =
            environment.hasDisplay
            ? try? Subprocess(ThisProcess.sibling("fob-clipboard")).onDisplay(of: environment) : nil
        tools = ClipboardTool.available(in: environment)
        guard !tools.isEmpty || terminal != nil || canProtectCopies else { throw Self.missing }
    }

    /// Whether a copy will be ``ProcessResult/protected(seconds:)``. This asks the display.
    package var canProtectCopies: Bool { askHelper([:]) }

    /// The program that copies where Fob cannot, or `nil` if only the terminal is left.
    package var toolName: String? { tools.first?.name }

    /// - Parameter timeout: The seconds until it is cleared. 0 leaves it until the vault locks.
    package func copy(_ text: String, timeout: UInt64) throws -> Outcome {
        let home = environment.hasDisplay && permit.grant() ? permit.home.description : nil
        if askHelper(["text": text, "seconds": timeout, "home": home]) {
            return .protected(seconds: timeout)
        }
        for tool in tools where (try? tool.copy.onDisplay(of: environment).run(input: text)) != nil {
            guard timeout > 0 else { return .unprotected }
            let arguments = [Self.clearingCommand, tool.name, String(timeout), home].compactMap(\.self)
            try Subprocess(arguments: [ThisProcess.sibling("fob")] + arguments).onDisplay(of: environment)
                .detach(input: text)
            return .unprotected
        }
        guard let terminal else {
            throw Failure("The clipboard did not take the copy. Check that the display can be reached.")
        }
        try terminal.write("\u{1B}]52;c;\(Base64.encode(Array(text.utf8)))\u{07}")
        // By default tmux ignores OSC 52 from programs, but it will send one itself.
        if environment["TMUX"] != nil {
            try? Subprocess("tmux", "load-buffer", "-w", "-b", "fob", "-", ";", "delete-buffer", "-b", "fob")
                .run(input: text)
        }
        // Terminals do not let programs read it, and clearing it unseen could destroy something else.
        return .sentToTerminal
    }

    /// Waits, and then has a tool clear the text that comes by standard input.
    ///
    /// - Parameter arguments: The tool, the seconds, and perhaps a vault's home.
    package static func clearLater(_ arguments: [String]) throws {
        let text = try FileDescriptor.standardInput.readAll(limit: 1 << 16)
        let deadline = ClipboardDeadline(
            seconds: max(1, arguments.dropFirst().first.flatMap { UInt64($0) } ?? 0),
            permit: arguments.dropFirst(2).first.map { ClipboardPermit(home: Path($0)) }, ownsProcess: true)
        while !deadline.hasPassed { deadline.wait() }
        try ClipboardTool.all.first { $0.name == arguments.first }?.clear(ifHolding: text)
    }

    private static let missing = Failure(
        "There is no clipboard to copy to. Install wl-clipboard (Wayland) or xclip (X11), or use a terminal: over SSH, ssh -t."
    )

    /// GNOME may first have to start Xwayland.
    private func askHelper(_ request: JSON) -> Bool {
        (try? helper?.startWithConnection())?.ask(request, within: 30) != nil
    }
}
