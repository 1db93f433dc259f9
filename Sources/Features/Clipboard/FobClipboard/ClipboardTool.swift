import FobLinux
import FobOTP
import FobText
import FobUnicode

/// A command-line clipboard program, such as wl-copy. Text is passed on standard input, never as an argument.
package struct ClipboardTool: Sendable {
    package var name: String { copy.program }
    let displayVariable: String
    let copy: Subprocess
    let paste: Subprocess
    let clear: Subprocess
    /// The option of `paste` that names a type, and the arguments that list the types on offer.
    var types: (option: String, listing: [String])?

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
            throw Failure("There is no clipboard to read.", remedy: ClipboardRemedy.installTool)
        }
        for tool in tools {
            if let contents = try? tool.bestPaste().output(limit: limit, timeout: 20), !contents.isEmpty {
                return contents
            }
        }
        throw Failure("The clipboard is empty.", remedy: ClipboardRemedy.copyAccountFirst)
    }

    /// The command that pastes the most useful of the types that the clipboard offers.
    private func bestPaste() throws -> Subprocess {
        guard let types else { return paste }
        let offered = TextFile.lines(
            try Subprocess(arguments: paste.arguments + types.listing).output(limit: 1 << 20).revealText())
        let best =
            ["image/png", "text/uri-list"].first(where: offered.contains)
            ?? offered.first { $0.hasPrefix("image/") }
        return Subprocess(arguments: paste.arguments + (best.map { [types.option, $0] } ?? []))
    }

    /// Clears the clipboard, unless the user has copied something else since.
    func clear(ifHolding text: Secret) throws {
        guard (try? paste.output(limit: text.count)) == text else { return }
        try clear.run()
    }
}
