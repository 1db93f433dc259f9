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
import FobSession
import FobTerminal
import FobText
import FobVault

func enroll(_ context: Context) throws {
    let target = try context.enrollmentTarget()
    try context.withTenant { command in
        switch target.factor {
        case .totp where !context.arguments.has(.showCode): try command.enrollTOTP()
        case .passkey: try command.enrollPasskey(target)
        case .recoveryCode: try command.enrollRecoveryCode()
        default: try command.enrollInteractively(target)
        }
    }
}

extension TenantCommandContext {
    func printEnrolled(_ method: AuthenticationMethod) throws {
        try context.printResult(["Enrolled \(method.title) at \(login.tenant.label)"], json: method.json)
    }

    /// Puts a new TOTP secret in the vault or on security keys, and confirms it with a code that Fob makes.
    fileprivate func enrollTOTP() throws {
        let keyWriter = try context.arguments.has(.onKey) ? context.keyWriter() : nil
        let enrollment = try request { try await $0.start(.totp) }
        var whereStored: String?
        let method: AuthenticationMethod
        do {
            method = try storeThenConfirm(enrollment) { secret in
                guard case .totp(let uri) = secret else { return }
                whereStored = try store(AccountDetails(uri), using: keyWriter)
            }
        } catch {
            guard let whereStored else { throw error }
            throw Failure(
                "\(error) \(whereStored)", code: .doneInPart,
                remedy: CommandLineAdvice(
                    "Remove it only if 'fob auth0 methods' shows \(enrollment.id) as unfinished."))
        }
        try printEnrolled(method)
        if let whereStored { context.console.inform(StyledLine(whereStored)) }
    }

    /// Stores a new account, and returns a sentence that says where it is.
    private func store(_ details: AccountDetails, using keyWriter: KeyWriter?) throws -> String {
        if let keyWriter {
            try keyWriter.add([details], alsoTo: context.arguments.has(.alsoInVault) ? vault : nil)
            return "\(details.label) is on \(keyWriter.keyLabels)."
        }
        try vault.update { _ = try $0.add([details], at: context.clock.now) }
        let stored = try vault.accountRecords().accounts.active.first { $0.generator == details.generator }
        return "\(details.label) is in your vault with the ID \(stored?.id.short ?? "")."
    }

    fileprivate func enrollPasskey(_ target: Enrolment.Target) throws {
        var ceremony = PasskeyCeremony(session: context.session, until: context.cancellation)
        ceremony.offered = [context.arguments.has(.onKey) ? .securityKey : .vault]
        // The user has consented by typing the command.
        ceremony.hasConsent = true
        ceremony.pin = try context.path(.pinFile)?.readPassword()
        ceremony.showInstruction = { context.console.inform(StyledLine($0)) }

        let enrollment = try request { try await $0.start(target) }
        guard case .createPasskey(let options, let origin) = enrollment.step else { return }
        let credential = try ceremony.register(options, origin: origin)
        try printEnrolled(request { try await $0.confirm(enrollment, with: credential) })
    }

    /// Gets a new recovery code, which is saved in the vault or shown to the user before it is confirmed.
    fileprivate func enrollRecoveryCode() throws {
        let canAsk = context.session.prompter != nil
        guard context.arguments.has(.keep) || context.arguments.has(.yes) || canAsk else {
            throw Failure.usage("Add --keep to save it in the vault, or --yes if you will save the output.")
        }
        let enrollment = try request { try await $0.start(.recoveryCode) }
        guard case .saveRecoveryCode(let code) = enrollment.step else { return }

        if try wantsRecoveryCodeInVault() {
            let method = try storeThenConfirm(enrollment) { secret in
                guard case .recoveryCode(let code, let isConfirmed) = secret else { return }
                try vault.update {
                    $0.save(recoveryCode: code, of: login, isConfirmed: isConfirmed, at: context.clock.now)
                }
            }
            try printEnrolled(method)
            context.console.inform("It is in your vault. Run 'fob auth0 recovery-codes' to see it.")
        } else {
            try context.printResult([StyledLine(code, .bold)], json: ["recovery_code": code])
            try context.confirm("The code is shown only once. Have you saved it?")
            _ = try request { try await $0.confirm(enrollment) }
            context.console.inform("Enrolled the recovery code at \(login.tenant.label).")
        }
    }

    private func wantsRecoveryCodeInVault() throws -> Bool {
        if context.arguments.has(.keep) { return true }
        guard !context.arguments.has(.yes), let prompter = context.session.prompter else { return false }
        return try prompter.confirm("Save the recovery code in your vault?", byDefault: true)
    }
}
