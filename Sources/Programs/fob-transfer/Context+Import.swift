import Dispatch
import FobClipboard
import FobCommands
import FobImages
import FobLinux
import FobOTP
import FobPrompts
import FobSession
import FobTerminal
import FobText
import FobTransfer
import FobUnicode

extension Context {
    func importTools() throws -> ImportTools {
        var tools = ImportTools()
        tools.password = try path(.passwordFile)?.readPassword()
        tools.keyFile = try path(.keyFile)?.open().readAll(limit: ImportFile.sizeLimit).revealBytes()
        tools.prompter = session.prompter
        tools.showProgress = showProgress
        // With a password file, a vault file is opened by that password alone, and the user's own vault stays locked.
        if tools.password == nil { tools.ownDataKey = { try session.keyForVaultCopy(for: $0) } }
        return tools
    }

    func scanScreen() throws -> [String] { try QRScanClient.scanScreen { try confirm($0, byDefault: true) } }

    /// The text or image on the clipboard, or the contents of the file that was copied to it.
    func clipboardContents() throws -> Secret {
        let contents = try ClipboardTool.paste(environment: environment, limit: ImportFile.sizeLimit)
        guard let file = Path(fileURI: TextFile.firstLine(contents[0..<4096]).revealText()) else {
            return contents
        }
        guard TextFile.lines(contents.revealText()).count(where: { $0.hasPrefix("file:") }) == 1 else {
            throw Failure("The clipboard holds several files. Name them instead, as in 'fob import FILE…'.")
        }
        return try file.open().readAll(limit: ImportFile.sizeLimit)
    }

    /// Shows progress once `work` has taken half a second. A terminal gets a spinner, and a log gets a single line.
    private func showProgress(_ title: String, _ work: () throws -> Void) throws {
        let delay = 0.5
        let start = WallClock.uptime
        let output = FileDescriptor.standardError
        let queue = DispatchQueue(label: "progress")
        let isAnimated = output.isTerminal && environment.hasCapableTerminal
        let timer = DispatchSource.makeTimerSource(queue: queue)
        timer.schedule(deadline: .now() + delay, repeating: isAnimated ? .milliseconds(125) : .never)
        timer.setEventHandler {
            let elapsed = WallClock.uptime - start
            let spinner = ["|", "/", "-", "\\"][Int(elapsed * 8) % 4]
            try? output.write(isAnimated ? "\r\(spinner) \(title)… \(Int(elapsed)) s" : "\(title)…\n")
        }
        timer.activate()
        defer {
            queue.sync { timer.cancel() }
            let eraseLine = "\r\u{1B}[K"
            if isAnimated, WallClock.uptime - start >= delay { try? output.write(eraseLine) }
        }
        try work()
    }
}
