import FobCommandLine
import FobLinux

extension CommandHandler {
    static let app = CommandHandler(
        Command(
            "app", operands: "[FILE | URL]...", count: .anyNumber, completion: .files,
            summary: "Open the desktop app",
            details:
                "It offers to add what a file or link holds. If it is open already, its window comes to the front.",
            options: [.camera])
    ) { context in
        let arguments =
            context.arguments.operands + (context.arguments.has(.camera) ? [Option.camera.flag] : [])
        try Subprocess(arguments: [ThisProcess.sibling("fob-app")] + arguments).replaceThisProcess()
    }
}
