import FobCommandLine
import FobCommands
import FobDialogs
import FobGTK
import FobLinux
import FobText

// The one program that loads WebKit.

@MainActor func browse(_ operand: String?) throws -> Int32 {
    let address = try operand.map { text in
        guard let address = BrowserWindow.address(typed: text) else {
            throw Failure.usage("Give a web address, such as https://example.com.")
        }
        return address
    }
    try WebSandbox.check()
    let application = try Application.makeForFob(isSingleInstance: false)
    return application.run(arguments: [], style: "") { _ in BrowserWindow(of: application).open(address) }
}

// For `fob doctor`.
if CommandLine.arguments.dropFirst() == ["--check-sandbox"] {
    var problem: String?
    do { try WebSandbox.check() } catch { problem = Failure(error).description }
    try? HelperConnection.toParent.send(["error": problem])
    ThisProcess.exit(status: 0)
}

Fob.main(implementing: [
    CommandHandler(.browse) { context in
        let operand = context.arguments.operands.first
        ThisProcess.exit(status: try MainActor.assumeIsolated { try browse(operand) })
    }
])
