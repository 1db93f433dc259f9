import FobCommandLine
import FobOTP
import FobSession
import FobSupport
import FobTerminal
import FobVault

private let type = Option(
    "type", value: "TYPE", "totp (the default), hotp, steam, motp or yandex",
    completion: .words(["totp", "hotp", "steam", "motp", "yandex"]))

extension Action {
    static let add = Action(
        Command(
            "add", operands: "[URI | -]", count: 0...1, summary: "Add an account",
            details: """
                By itself it asks for an otpauth link or a setup key, which keeps the secret out of your shell's \
                history. With '-' it reads links from standard input, one to a line. With --issuer or --name it takes \
                a setup key by prompt or from standard input; the PIN of an mOTP or Yandex account follows on the next \
                line. An account of the same name is never replaced.
                """,
            options: [.issuer, .name, type] + Option.parameters + [.note, .tag, .favorite],
            examples: [
                "fob add", "fob add 'otpauth://totp/Example:me?secret=JBSWY3DPEHPK3PXP'",
                "fob add --issuer Example --name me --digits 8 < key.txt",
            ])
    ) { context in
        let description = try Description(context)
        let entries = try EntryReader(context: context).read().map { entry in
            var entry = entry
            try description.apply(to: &entry)
            try entry.checkLimits()
            return entry
        }
        let (vault, recoveryCode) = try context.unlockOrCreate()
        let (additions, accounts) = try vault.update {
            (try $0.add(entries, at: context.clock.now), $0.accounts.active)
        }
        let byID = Dictionary(accounts.flatMap { account in account.ids.map { ($0, account) } }) { first, _ in
            first
        }
        let results = additions.compactMap { addition in byID[addition.id].map { (addition, $0) } }

        var lines = results.map { Line("\($0.wording.verb) \($1.label)") }
        if results.count == 1, let (addition, account) = results.first {
            // The site asks for a first code straight away.
            if context.console.isTerminal, let code = try Code(of: account.generator, at: context.clock.now) {
                lines.append("Its code is now " + Line(Code.grouped(code.text), .strong))
            }
            if case .added = addition, accounts.count(where: { $0.label.folded == account.label.folded }) > 1
            {
                context.console.warn(
                    "Another account has this name; both are kept. To rename the new one: fob edit \(account.id.short) --name NAME"
                )
            }
        }
        let json: JSON = ["accounts": results.map { $1.json.adding(["status": $0.wording.status]) }]
        try context.finish(lines, json: json.adding(["recovery_code": recoveryCode?.reveal()]))
    }
}

extension Addition {
    fileprivate var wording: (status: String, verb: String) {
        switch self {
        case .added: ("added", "Added")
        case .alreadyThere: ("already_there", "Already there as")
        case .restored: ("restored", "Already there, in the trash: restored")
        }
    }
}

/// Reads what is to be added. Nothing is unlocked until all of it has proved good.
private struct EntryReader {
    let context: Context
    private var arguments: Invocation { context.arguments }

    func read() throws -> [Entry] {
        if let link = arguments.operands.first, link != "-" {
            return try links([(1, link)], mayReadPIN: true)
        }
        let isNamed = arguments.has(.issuer) || arguments.has(.name)
        guard isNamed || !arguments.operands.isEmpty || context.terminal != nil else {
            throw Failure.usage(
                "Give an otpauth link, '-' to read links, or --issuer and --name to type a setup key.")
        }
        let text = try context.readHidden(isNamed ? "Setup key" : "Link or setup key", limit: 16 << 20)
            .revealText()
        let lines = TextFile.lines(text).enumerated().map { (number: $0 + 1, text: $1.trimmed) }
            .filter { !$0.text.isEmpty && !$0.text.hasPrefix("#") }
        guard let first = lines.first else {
            throw Failure("No link or setup key was given. Nothing was added.")
        }
        try Records.checkRoom(for: lines.count, beside: 0)
        return first.text.contains(":") ? try links(lines, mayReadPIN: false) : [try typed(lines.map(\.text))]
    }

    private func links(_ lines: [(number: Int, text: String)], mayReadPIN: Bool) throws -> [Entry] {
        if let option = ([type] + Option.parameters).first(where: arguments.has) {
            throw Failure.usage("\(option.flag) is for setup keys; a link has its own. Leave it out.")
        }
        var rest = lines[...]
        var entries: [Entry] = []
        while let line = rest.popFirst() {
            do {
                entries.append(Entry(try OTPAuthURI(parsing: line.text)))
            } catch .missingPIN {
                let next = rest.first?.text.contains(":") == false ? rest.popFirst()?.text : nil
                let pin = try next.map { Secret($0.utf8) } ?? askPIN(mayRead: mayReadPIN)
                entries.append(Entry(try OTPAuthURI(parsing: line.text, pin: pin)))
            } catch {
                throw Failure(
                    lines.count > 1 ? "Line \(line.number): \(error) Nothing was added." : "\(error)")
            }
        }
        return entries
    }

    private func typed(_ lines: [String]) throws -> Entry {
        var (issuer, name) = (arguments[.issuer] ?? "", arguments[.name] ?? "")
        guard let kind = try? Generator.Kind(name: arguments[type] ?? "totp") else {
            throw Failure.usage("--type must be totp, hotp, steam, motp or yandex.")
        }
        guard lines.count <= (kind.needsPIN ? 2 : 1) else {
            throw Failure("The input has several lines, and is not links. Give one setup key on one line.")
        }
        let secret = try kind.secret(from: lines[0])
        if (issuer + name).trimmed.isEmpty {
            guard context.session.prompter != nil, let terminal = context.terminal else {
                throw Failure.usage("A setup key needs a name. Add --issuer or --name.")
            }
            (issuer, name) = try (terminal.ask("Site or service"), terminal.ask("Your name there"))
        }
        var parameters = try Parameters(kind: arguments.has(.counter) && !arguments.has(type) ? .hotp : kind)
        try context.applyParameterOptions(to: &parameters)
        if !arguments.has(type), !arguments.has(.digits), parameters.suggestsSteam(issuer: issuer.trimmed) {
            parameters.kind = .steam
        }
        if kind.needsPIN {
            parameters.pin = try lines.dropFirst().first.map { Secret($0.utf8) } ?? askPIN(mayRead: false)
        }
        return Entry(issuer: issuer, name: name, generator: try parameters.generator(secret: secret))
    }

    private func askPIN(mayRead: Bool) throws -> Secret? {
        guard mayRead || Descriptor.standardInput.isTerminal else {
            return try context.session.prompter?.askHidden("PIN")
        }
        return TextFile.firstLine(try context.readHidden("PIN"))
    }
}
