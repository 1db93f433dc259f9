import FobCommandLine
import FobLinux

private let copy = Option("copy", letter: "c", "Enter copies the code, which is the default")
private let type = Option("type", "Enter types the code into the window that had the focus")

extension CommandHandler {
    static let pick = CommandHandler(
        Command(
            "pick", operands: "[QUERY]", count: .anyNumber, summary: "Pick a code in a small window",
            details: """
                Type a few letters, and press Enter. Ctrl+Enter types the code where Enter copies it, and the other way \
                around. Esc closes the window, with exit status 1. The window asks for the passphrase if the vault is \
                locked, and includes the accounts on security keys.
                """,
            options: [copy, type], examples: ["fob pick", "fob pick --type"])
    ) { context in
        try context.arguments.requireAtMostOne(of: copy, type)
        try context.replaceProcessWithPicker(typing: context.arguments.has(type))
    }
}

extension Context {
    func replaceProcessWithPicker(typing: Bool) throws -> Never {
        try Subprocess(.app, "--pick", typing ? "type" : "copy", arguments.operands.joined(separator: " "))
            .replaceThisProcess()
    }
}
