import FobAccounts
import FobAuth0
import FobAuth0Storage
import FobCommandLine
import FobCommands
import FobKeyAccounts
import FobLinux
import FobOTP
import FobPasskeys
import FobPrompts
import FobQR
import FobSession
import FobTerminal
import FobText
import FobVault

func enrol(_ context: Context) throws {
    let target = try context.target()
    try context.withAccount { visit in
        switch target.factor {
        case .totp where !context.arguments.has(.showCode): try visit.enrolInOneStep()
        case .passkey: try visit.enrolPasskey(target)
        case .recoveryCode: try visit.enrolRecoveryCode()
        default: try visit.enrolByAsking(target)
        }
    }
}

extension Context {
    /// All is checked before a call is spent.
    fileprivate func target() throws -> Enrolment.Target {
        let (kind, value) = (arguments.operands[0].lowercased(), arguments.operands.dropFirst().first)
        let suited: [(Option, [String])] = [
            (.showCode, ["totp"]), (.onKey, ["totp", "passkey"]), (.country, ["sms", "voice", "phone"]),
            (.keep, ["recovery-code"]), (.connection, ["passkey"]), (.identity, ["passkey"]),
        ]
        for (option, kinds) in suited where arguments.has(option) && !kinds.contains(kind) {
            throw Failure.usage("\(option.flag) is only for \(kinds.formattedAsList("and")).")
        }
        try arguments.requireAtMostOne(of: .showCode, .onKey)
        if !arguments.has(.onKey),
            let option = Option.securityKeyEnrollmentOptions.first(where: arguments.has)
        {
            throw Failure.usage("\(option.flag) is for a security key. Add --key.")
        }
        func given(_ what: String) throws -> String {
            guard let text = try value ?? (session.prompter == nil ? nil : terminal?.ask(what)) else {
                throw Failure.usage("Give the \(what.lowercased()) too.")
            }
            return text
        }
        switch kind {
        case "email": return try .email(given("Email address"))
        case "sms", "voice", "phone":
            let number = try PhoneNumber(given("Phone number"), in: country() ?? .current)
            if !number.isKnownToBeValid {
                try confirm("\(number.e164) does not look right. Send to it anyway?")
            }
            console.inform("The code goes to \(number.e164).")
            return .phone(number, byVoice: kind == "voice")
        default:
            let targets: [String: Enrolment.Target] = [
                "totp": .totp,
                "passkey": .passkey(connection: arguments[.connection], identityUserID: arguments[.identity]),
                "push": .push, "push-notification": .push,
                "recovery-code": .recoveryCode,
            ]
            guard let target = targets[kind], value == nil else {
                throw Failure.usage(
                    "Enrol totp, passkey, sms NUMBER, voice NUMBER, email ADDRESS, push or recovery-code.")
            }
            return target
        }
    }

    private func country() throws -> PhoneNumber.Country? {
        guard let text = arguments[.country] else { return nil }
        let countries = PhoneNumber.Country.matching(text)
        guard let first = countries.first else {
            throw Failure.usage("No country matches --country. Give a code such as GB.")
        }
        return first.isNamed(text)
            ? first
            : countries[
                try session.choose(
                    "place", among: countries.map { "\($0.code)  \($0.name)" }, advice: "Give its code:")]
    }

    /// `nil` at the end of the input.
    fileprivate func askLine(_ question: String) throws -> String? {
        if FileDescriptor.standardInput.isTerminal, let terminal { return try terminal.ask(question) }
        console.inform("\(question):")
        return readLine()?.trimmed
    }
}

extension TenantCommandContext {
    fileprivate func enrolInOneStep() throws {
        let writer = try context.arguments.has(.onKey) ? context.keyWriter() : nil
        let enrolment = try call { try await $0.start(.totp) }
        guard case .addToAuthenticator(let uri) = enrolment.step else { return }
        let entry = AccountDetails(uri)
        try writer?.add([entry], alsoTo: context.arguments.has(.alsoInVault) ? vault : nil)
            ?? vault.update { _ = try $0.add([entry], at: context.clock.now) }
        let id = try vault.accountRecords().accounts.active.first { $0.generator == entry.generator }?.id
            .short
        let place = writer.map { "on \($0.keyLabels)" } ?? "in your vault with the id \(id ?? "")"
        let method: AuthenticationMethod
        do {
            method = try blockingWait { [account, countdown] in
                try await account.confirm(enrolment, asAuthenticator: uri.generator, countdown: countdown)
            }
        } catch {
            throw Failure(
                "\(error) The new secret stays \(place). Remove it only if 'fob auth0 methods' shows \(enrolment.id) as unfinished.",
                code: .doneInPart)
        }
        try finish("Enrolled", method)
        context.console.inform("\(entry.label) is \(place).")
    }

    fileprivate func enrolPasskey(_ target: Enrolment.Target) throws {
        var ceremony = VaultCeremony(session: context.session, until: context.cancellation)
        // Typing the command is consent.
        (ceremony.offered, ceremony.hasConsent) = (
            [context.arguments.has(.onKey) ? .securityKey : .vault], true
        )
        (ceremony.pin, ceremony.showInstruction) = (
            try context.path(.pinFile)?.readPassword(), { context.console.inform(StyledLine($0)) }
        )
        let enrolment = try call { try await $0.start(target) }
        guard case .createPasskey(let options, let origin) = enrolment.step else { return }
        let credential = try ceremony.register(options, origin: origin)
        try finish("Enrolled", call { try await $0.confirm(enrolment, with: credential) })
    }

    fileprivate func enrolRecoveryCode() throws {
        let (arguments, prompter) = (context.arguments, context.session.prompter)
        guard arguments.has(.keep) || arguments.has(.yes) || prompter != nil else {
            throw Failure.usage("Add --keep to keep it in the vault, or --yes if you will save the output.")
        }
        let enrolment = try call { try await $0.start(.recoveryCode) }
        guard case .saveRecoveryCode(let code) = enrolment.step else { return }
        let isKept =
            try arguments.has(.keep)
            || !arguments.has(.yes)
                && prompter?.confirm("Keep the recovery code in your vault?", byDefault: true) == true
        // It is saved or shown before it counts.
        if isKept {
            try vault.update {
                $0.save(recoveryCode: code, of: login, isConfirmed: false, at: context.clock.now)
            }
            let method = try call { try await $0.confirm(enrolment) }
            try vault.update {
                $0.save(recoveryCode: code, of: login, isConfirmed: true, at: context.clock.now)
            }
            try finish("Enrolled", method)
            return context.console.inform("It is in your vault: fob auth0 recovery-codes")
        }
        try context.printResult([StyledLine(code, .bold)], json: ["recovery_code": code])
        try context.confirm("It is shown only once. Have you saved it?")
        _ = try call { try await $0.confirm(enrolment) }
        context.console.inform("Enrolled it at \(login.tenant.label).")
    }

    fileprivate func enrolByAsking(_ target: Enrolment.Target) throws {
        var enrolment = try call { try await $0.start(target) }
        let question = try present(enrolment.step)
        var trouble = Failure("No answer was given, so it is unfinished.")
        for _ in 1...10 {
            guard let answer = try context.askLine(question) else { break }
            guard !answer.isEmpty || enrolment.step != .enterSentCode else {
                enrolment = try call { try await $0.start(target) }
                context.console.inform("A new code is on its way.")
                continue
            }
            do {
                return try finish(
                    "Enrolled", call { [enrolment] in try await $0.confirm(enrolment, with: answer) })
            } catch let error as Auth0Error
                where [.invalid, .unanswered, .unreachable].contains(error.kind)
            {
                context.console.warn(Message(error.description))
                trouble = Failure("It is unfinished. Run the command again.")
            }
        }
        throw trouble
    }

    /// Shows what the user needs, and gives the question to ask.
    private func present(_ step: Enrolment.Step) throws -> String {
        func draw(_ link: String, caption: String) throws {
            let errors = FileDescriptor.standardError
            // The link is a secret, and standard error may be a log.
            guard errors.isTerminal, !context.arguments.has(.json) else {
                return try context.printResult([StyledLine(link)], json: ["barcode_uri": link])
            }
            let code = try QRCode(holdingAccounts: link)
            try errors.write(code.text(colored: context.environment.allowsStyles(on: errors)))
            if code.columns / 2 + 4 > context.terminal?.size.rows ?? .max {
                context.console.warn("The code is taller than this window. Zoom out to see all of it.")
            }
            context.console.inform(StyledLine(caption))
        }
        switch step {
        case .addToAuthenticator(let uri):
            try draw(
                uri.reveal(), caption: "Scan that, or type the key \(uri.generator.secret.revealBase32())")
            return "The app's code"
        case .scanWithGuardian(let link):
            try draw(link, caption: "Scan that with the Auth0 Guardian app on your phone, or give it \(link)")
            context.console.inform("This computer cannot receive those pushes.")
            return "Press Enter once the phone has it"
        default: return "The code that was sent (Enter sends another)"
        }
    }
}
