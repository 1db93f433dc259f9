import FobAccounts
import FobBroker
import FobCommandLine
import FobGrants
import FobLinux
import FobLucky
import FobOTP
import FobPrompts
import FobSession
import FobTerminal
import FobText
import FobUnicode
import FobVault

private let print = Option("print", "Print the reply's URL instead of opening it")
private let approve = Option(
    "approve", value: "QUERY", "Approve a first request for this account, without a prompt")

extension Command {
    /// `fob-transfer` implements this command for links that contain accounts.
    package static let open = Command(
        "open", operands: "URL | -", count: 1...1,
        summary: "Follow a link, or answer an app that asks for a code",
        details: """
            fob://x-callback-url/fetch-code?client_id=UUID&client_app=NAME&x-success=URL gives an app the codes of one \
            account, if you agree. Later requests add the client_secret from the first reply. 'fob clients' lists those \
            apps. An otpauth link adds its account, if you agree. checkem://CODE and fob://collect/CODE collect a lucky \
            code, if one of your accounts showed it in the last five minutes. With '-' the link is read from standard \
            input, which keeps its secret out of the process list.
            """,
        options: [print, approve],
        examples: ["fob open - --print --approve vpn < request.txt", "fob open checkem://777777"])
}

extension CommandHandler {
    static let open = CommandHandler(.open) { context in
        let link = try context.readLink()
        if FetchCodeRequest.looksLikeRequest(link) {
            return try context.answerCodeRequest(for: FetchCodeRequest(url: link))
        }
        if let option = [print, approve].first(where: context.arguments.has) {
            throw Failure.usage(
                "\(option.flag) is only for fob://x-callback-url/fetch-code.", advice: "Leave it out.")
        }
        if let code = CollectLink.code(in: link) { return try context.collect(code) }
        let flags = [Option.json, .yes, .gui].filter(context.arguments.has).map(\.flag)
        try Subprocess(.transfer, arguments: ["open", "-"] + flags)
            .replaceThisProcess(input: link)
    }
}

extension Context {
    /// Reads the link from the operand or from standard input, and hides it from the process list.
    package func readLink() throws -> String {
        let operand = arguments.operands[0]
        ThisProcess.hide(argument: operand)
        let link = try operand == "-" ? TextFile.firstLine(readSecretInput("Link")).revealText() : operand
        return link.trimmed
    }

    fileprivate func answerCodeRequest(for request: FetchCodeRequest) throws {
        try CodeRequestHandler(
            request, session: session,
            keys: SecurityKeyCodeSources(session: session, askForTouch: askForTouch),
            replySender: self,
            preapproved: arguments[approve].map(requiredQuery)
        ).respond()
    }

    fileprivate func collect(_ code: String) throws {
        guard
            let vault = try arguments.has(.gui)
                ? session.unlockForLink("Collect a Lucky Code?", facts: [.init("Code", code)])
                : session.unlock()
        else { throw Failure("Nothing was collected.") }
        let (match, isNew) = try vault.collect(recentCode: code)
        let groupedCode = Code.grouped(code)
        let text =
            isNew
            ? "\(match.kind.headline) Collected \(groupedCode) (\(match.kind.name)) from \(match.account.label)"
            : "Already collected: \(groupedCode) (\(match.kind.name)) from \(match.account.label)"
        try printResult([StyledLine(text)], json: match.json.adding(["new": isNew]))
        showInDialog(text)
    }
}

extension Context: ReplySender {
    package var opensReplies: Bool { !arguments.has(print) }

    package func handler(of scheme: String) throws -> URLOpener.Handler? { try URLOpener.handler(of: scheme) }

    package func deliver(_ reply: FetchCodeReply, at url: String) throws {
        guard !opensReplies else { return try URLOpener.open(url) }
        let fields: JSON =
            switch reply {
            case .code(let code, let secret): (["code": code] as JSON).adding(["client_secret": secret])
            case .failure(let reason, let message): ["errorCode": reason.rawValue, "errorMessage": message]
            case .cancelled: [:]
            }
        try printResult([StyledLine(url)], json: (["url": url] as JSON).merging(fields))
    }
}
