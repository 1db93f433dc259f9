import FobAuth0
import FobCommandLine
import FobCommands
import FobLinux
import FobOTP
import FobQR
import FobTerminal
import FobText

extension TenantCommandContext {
    private static let attemptLimit = 10

    /// Enrolls a method that needs the user's help: a code from elsewhere, or a scan with their phone.
    func enrollInteractively(_ target: Enrolment.Target) throws {
        var enrollment = try request { try await $0.start(target) }
        let question = try present(enrollment.step)
        var hasFailed = false
        for _ in 1...Self.attemptLimit {
            guard let answer = try readAnswer(to: question) else { break }
            if answer.isEmpty, enrollment.step == .enterSentCode {
                enrollment = try request { try await $0.start(target) }
                context.console.inform("A new code is on its way.")
                continue
            }
            do {
                try printEnrolled(request { [enrollment] in try await $0.confirm(enrollment, with: answer) })
                return
            } catch let error as Auth0Error where [.invalid, .unanswered, .unreachable].contains(error.kind) {
                context.console.warn(error.message)
                hasFailed = true
            }
        }
        guard hasFailed else { throw Failure("No answer was given, so the enrollment is unfinished.") }
        throw Failure("The enrollment is unfinished.", remedy: CommandLineAdvice("Run the command again."))
    }

    /// Shows what the user needs for a step, and returns the question to ask them.
    private func present(_ step: Enrolment.Step) throws -> String {
        switch step {
        case .addToAuthenticator(let uri):
            let setupKey = uri.generator.secret.revealBase32()
            try showQRCode(uri.reveal(), caption: "Scan the QR code, or enter the setup key \(setupKey)")
            return "Code from the app"
        case .scanWithGuardian(let link):
            try showQRCode(
                link,
                caption: "Scan the QR code with the Auth0 Guardian app on your phone, or give it \(link)")
            context.console.inform("This computer cannot receive Guardian's notifications.")
            return "Press Enter once the phone has scanned it"
        default:
            return "The code that was sent (Enter sends another)"
        }
    }

    private func showQRCode(_ link: String, caption: String) throws {
        let output = FileDescriptor.standardError
        // The link is a secret, so it goes to standard output if standard error could be a log.
        guard output.isTerminal, !context.arguments.has(.json) else {
            try context.printResult([StyledLine(link)], json: ["barcode_uri": link])
            return
        }
        let code = try QRCode(holdingAccounts: link)
        try output.write(code.text(colored: context.environment.allowsStyles(on: output)))
        // A line of text draws two rows of the code, and the margins add four lines.
        let height = code.columns / 2 + 4
        if let terminal = context.terminal, height > terminal.size.rows {
            context.console.warn("The QR code is taller than this window. Zoom out to see all of it.")
        }
        context.console.inform(StyledLine(caption))
    }

    /// A line from the terminal or from standard input, or `nil` at the end of the input.
    private func readAnswer(to question: String) throws -> String? {
        if FileDescriptor.standardInput.isTerminal, let terminal = context.terminal {
            return try terminal.ask(question)
        }
        context.console.inform("\(question):")
        return readLine()?.trimmed
    }
}
