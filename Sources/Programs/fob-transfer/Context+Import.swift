import Dispatch
import FobClipboard
import FobCommands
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
        tools.ownDataKey = { [hasPassword = tools.password != nil] in
            hasPassword ? nil : try session.ownKey(for: $0)
        }
        return tools
    }

    func scanScreen() throws -> [String] { try QRScanClient.scanScreen { try confirm($0, byDefault: true) } }

    /// The text or picture on the clipboard, or the file that was copied to it.
    func clipboardContents() throws -> Secret {
        let contents = try ClipboardTool.paste(environment: environment, limit: ImportFile.sizeLimit)
        guard let file = Path(fileURI: TextFile.firstLine(contents[0..<4096]).revealText()) else {
            return contents
        }
        guard TextFile.lines(contents.revealText()).count(where: { $0.hasPrefix("file:") }) == 1 else {
            throw Failure("The clipboard holds several files. Name them instead: fob import FILE…")
        }
        return try file.open().readAll(limit: ImportFile.sizeLimit)
    }

    /// Counts the seconds on a terminal once `work` has taken half of one. A log gets a single line.
    private func showProgress(_ what: String, _ work: () throws -> Void) throws {
        let (start, errors, queue) = (
            WallClock.uptime, FileDescriptor.standardError, DispatchQueue(label: "progress")
        )
        let isLive = errors.isTerminal && environment.hasCapableTerminal
        let timer = DispatchSource.makeTimerSource(queue: queue)
        timer.schedule(deadline: .now() + 0.5, repeating: isLive ? .milliseconds(125) : .never)
        timer.setEventHandler {
            let elapsed = WallClock.uptime - start
            try? errors.write(
                isLive
                    ? "\r\(["|", "/", "-", "\\"][Int(elapsed * 8) % 4]) \(what)… \(Int(elapsed)) s"
                    : "\(what)…\n")
        }
        timer.activate()
        defer {
            queue.sync { timer.cancel() }
            if isLive, WallClock.uptime - start >= 0.5 { try? errors.write("\r\u{1B}[K") }
        }
        try work()
    }
}
