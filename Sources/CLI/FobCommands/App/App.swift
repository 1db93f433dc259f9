import FobCommandLine
import FobLinux

extension CommandHandler {
    static let app = CommandHandler(
        Command(
            "app", operands: "[FILE | URL]...", count: .anyNumber, completion: .files,
            summary: "Open the desktop app",
            details:
                "The app offers to add the accounts in each file or link. If it is already open, its window comes to the front.",
            options: [.camera])
    ) { context in
        let arguments =
            context.arguments.operands + (context.arguments.has(.camera) ? [Option.camera.flag] : [])
        try Subprocess(.app, arguments: arguments).replaceThisProcess()
    }
}
