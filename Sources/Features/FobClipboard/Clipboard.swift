import FobOTP
import FobSupport

/// A desktop's clipboard, through the program that serves it. Text goes by standard input.
package struct ClipboardTool: Sendable {
    package var name: String { copy.program }
    fileprivate let displayVariable: String
    fileprivate let copy: Subprocess
    fileprivate let paste: Subprocess
    fileprivate let clear: Subprocess
    /// The option of `paste` that names a type, and the arguments that list the types on offer.
    fileprivate var types: (option: String, listing: [String])?

    package static let all = [
        ClipboardTool(
            displayVariable: "WAYLAND_DISPLAY", copy: Subprocess("wl-copy", "--type", "text/plain"),
            paste: Subprocess("wl-paste", "--no-newline"), clear: Subprocess("wl-copy", "--clear"),
            types: ("--type", ["--list-types"])),
        ClipboardTool(
            displayVariable: "DISPLAY", copy: Subprocess("xclip", "-selection", "clipboard"),
            paste: Subprocess("xclip", "-selection", "clipboard", "-out"),
            clear: Subprocess("xclip", "-selection", "clipboard"), types: ("-target", ["-target", "TARGETS"])),
        ClipboardTool(
            displayVariable: "DISPLAY", copy: Subprocess("xsel", "--clipboard", "--input"),
            paste: Subprocess("xsel", "--clipboard", "--output"),
            clear: Subprocess("xsel", "--clipboard", "--clear")),
    ]

    static func available(in environment: Environment) -> [ClipboardTool] {
        all.filter { environment[$0.displayVariable] != nil && environment.has(program: $0.name) }
    }

    /// What is on the clipboard: a picture, or else the address of a copied file, or else text.
    package static func paste(environment: Environment, limit: Int) throws -> Secret {
        let tools = available(in: environment)
        guard !tools.isEmpty else {
            throw Failure("There is no clipboard to read. Install wl-clipboard (Wayland) or xclip (X11).")
        }
        for tool in tools {
            if let contents = try? tool.bestPaste().output(limit: limit, patience: 20), !contents.isEmpty {
                return contents
            }
        }
        throw Failure("The clipboard is empty. Copy a link, a setup key or a picture of a QR code first.")
    }

    private func bestPaste() throws -> Subprocess {
        guard let types else { return paste }
        let offered = TextFile.lines(
            try Subprocess(arguments: paste.arguments + types.listing).output(limit: 1 << 20).revealText())
        let best =
            ["image/png", "text/uri-list"].first(where: offered.contains)
            ?? offered.first { $0.hasPrefix("image/") }
        return Subprocess(arguments: paste.arguments + (best.map { [types.option, $0] } ?? []))
    }

    /// Leaves alone whatever the user has copied since.
    fileprivate func clear(ifHolding text: Secret) throws {
        guard (try? paste.output(limit: text.count)) == text else { return }
        try clear.run()
    }
}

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
                "There is no clipboard to copy to. Install wl-clipboard (Wayland) or xclip (X11), or use a terminal."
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
