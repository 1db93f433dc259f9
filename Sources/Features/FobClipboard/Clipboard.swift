import FobSupport

/// Copies a code to the clipboard that the user is sitting at.
package struct Clipboard {
    /// Copying runs this program again with this word and two more, which it must give to ``clearLater(_:)``.
    package static let clearingCommand = "clear-clipboard"

    private let tools: [ClipboardTool]
    private let terminal: Descriptor?
    private let environment: Environment

    /// Throws if there is no way to copy, so that a caller can know before spending an HOTP code.
    package init(environment: Environment, terminal: Descriptor?) throws {
        // Over SSH, a display of the remote machine is not the user's; a forwarded one has a host name.
        let isForwarded = environment["DISPLAY"]?.hasPrefix(":") == false
        let isRemote = environment["SSH_CONNECTION"] != nil && terminal != nil
        tools = ClipboardTool.available(in: environment).filter {
            !isRemote || isForwarded && $0.displayVariable == "DISPLAY"
        }
        guard !tools.isEmpty || terminal != nil else {
            throw Failure(
                "There is no clipboard to copy to. Install wl-clipboard (Wayland) or xclip (X11), or use a terminal: over SSH, ssh -t."
            )
        }
        self.terminal = terminal
        self.environment = environment
    }

    /// Waits, and then clears the code that comes by standard input.
    package static func clearLater(_ arguments: [String]) throws {
        let code = try Descriptor.standardInput.readAll(limit: 1024)
        Clock.sleep(seconds: Double(arguments.last.flatMap { UInt16($0) } ?? 0))
        try ClipboardTool.all.first { $0.name == arguments.first }?.clear(ifHolding: code)
    }

    /// The program that will be tried first, or `nil` if only the terminal is left.
    package var toolName: String? { tools.first?.name }

    /// Copies `code` and returns a sentence on what will become of it. A `timeout` of 0 never clears it.
    package func copy(_ code: String, timeout: UInt64) throws -> String {
        for tool in tools where (try? tool.copy.run(input: code)) != nil {
            guard timeout > 0 else { return "Copied." }
            try Subprocess(ThisProcess.executable, Self.clearingCommand, tool.name, String(timeout)).detach(
                input: code)
            return "Copied; the clipboard clears in \(TimeText.span(timeout))."
        }
        guard let terminal else {
            throw Failure(
                "\(tools.map(\.name).listed("and")) could not copy. Check that the display can be reached.")
        }
        try terminal.write("\u{1B}]52;c;\(Base64.encode(Array(code.utf8)))\u{07}")
        // By default tmux ignores OSC 52 from programs, but it will send one itself.
        if environment["TMUX"] != nil {
            try? Subprocess("tmux", "load-buffer", "-w", "-b", "fob", "-", ";", "delete-buffer", "-b", "fob")
                .run(input: code)
        }
        // Terminals do not let programs read it, and clearing it unseen could destroy something else.
        return "Sent to the terminal's clipboard, which Fob cannot clear."
    }
}
