import FobCommandLine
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
import FobVault

/// Reads what `fob add` is to add. Nothing is unlocked until all of it has proved good.
struct NewAccountReader {
    private let context: Context
    private var contents: Import
    private var arguments: Invocation { context.arguments }

    init(_ context: Context) throws {
        self.context = context
        contents = try Import(tools: context.importTools())
    }

    /// Throws if a picture or a Google transfer held more than could be added.
    func checkAllWasAdded() throws {
        if let shortfall = try contents.parsed.partialFailure(afterAddingTo: context.session) {
            throw shortfall
        }
    }

    mutating func read() throws -> [AccountDetails] {
        guard
            [
                arguments.has(.screen), arguments.has(.camera), arguments.has(.clipboard),
                !arguments.operands.isEmpty,
            ].count(
                where: \.self) <= 1
        else {
            throw Failure.usage("Give one of a link, a picture, --screen, --camera and --clipboard.")
        }
        if arguments.has(.screen) {
            let texts = try context.scanScreen()
            return try imported { try $0.read(scanned: texts, from: "The screen") }
        }
        if arguments.has(.camera) {
            return try imported { try $0.read(scanned: DialogRequest.scanWithCamera(), from: "The camera") }
        }
        if arguments.has(.clipboard) {
            return try entries(in: context.clipboardContents(), from: "The clipboard")
        }
        if let operand = arguments.operands.first, operand != "-" { return try entries(named: operand) }

        let isNamed = arguments.has(.issuer) || arguments.has(.name)
        guard isNamed || !arguments.operands.isEmpty || context.terminal != nil else {
            throw Failure.usage(
                "Give an otpauth link or a picture, '-' to read links, or --issuer and --name to type a setup key."
            )
        }
        return try entries(
            in: context.readSecretInput(
                isNamed ? "Setup key" : "Link or setup key", limit: ImportFile.sizeLimit),
            from: "The input")
    }

    private mutating func entries(named operand: String) throws -> [AccountDetails] {
        let path = Path(operand)
        guard !OTPLink.hasKnownScheme(operand.trimmed), path.status != nil else {
            guard operand.contains(":") else {
                throw Failure(
                    "That is not an otpauth:// link or a file. To type a setup key, run 'fob add' by itself.")
            }
            return try links([(1, operand.trimmed)], mayReadPIN: true)
        }
        let bytes = try path.isFolder ? [] : path.open().readAll(limit: ImportFile.sizeLimit).revealBytes()
        guard ImageFormat(of: bytes) != nil else {
            throw Failure("\(path) is not a picture. For an export or a list of links, use 'fob import'.")
        }
        return try imported { try $0.read(ImportFile(name: operand, bytes: bytes)) }
    }

    mutating func entries(in input: Secret, from source: String) throws -> [AccountDetails] {
        if input.withUnsafeBytes({ ImageFormat(of: $0) }) != nil {
            return try imported { try $0.read(ImportFile(name: source, bytes: input.revealBytes())) }
        }
        guard input.count <= 16 << 20, TextFile.isText(input) else {
            throw Failure("\(source) is not links, a setup key or a picture. Try 'fob import'.")
        }
        let lines = TextFile.lines(TextFile.utf8(input).revealText()).enumerated().map {
            (number: $0 + 1, text: $1.trimmed)
        }
        .filter { !$0.text.isEmpty && !$0.text.hasPrefix("#") }
        guard let first = lines.first else {
            throw Failure("No link or setup key was given. Nothing was added.")
        }
        try Records.checkRoom(for: lines.count, beside: 0)
        return first.text.contains(":") ? try links(lines, mayReadPIN: false) : [try typed(lines.map(\.text))]
    }

    /// The usable entries of a picture or a Google transfer. The others are named.
    private mutating func imported(_ read: (inout Import) throws -> Void) throws -> [AccountDetails] {
        try refuseParameterOptions()
        try read(&contents)
        guard let source = contents.sources.last else { return [] }
        for item in source.items {
            guard case .failure(let skip) = item.outcome else { continue }
            guard !source.accounts.isEmpty else {
                throw Failure("\(source.name) has no account that can be used. \(skip.reason)")
            }
            context.console.warn("Skipped \(item.label). \(skip.reason)")
        }
        return source.accounts
    }

    private mutating func links(_ lines: [(number: Int, text: String)], mayReadPIN: Bool) throws
        -> [AccountDetails]
    {
        try refuseParameterOptions()
        var (rest, entries) = (lines[...], [AccountDetails]())
        while let line = rest.popFirst() {
            do {
                if OTPLink.isGoogleTransfer(line.text) {
                    entries += try imported { try $0.read(scanned: [line.text], from: "The link") }
                } else if let thing = OTPLink.describeForeign(line.text) {
                    throw Failure(
                        "That is \(thing), not an otpauth:// link to add. Ask the site for an authenticator app's code."
                    )
                } else {
                    entries.append(AccountDetails(try OTPAuthURI(parsing: line.text)))
                }
            } catch OTPError.missingPIN {
                let next = rest.first?.text.contains(":") == false ? rest.popFirst()?.text : nil
                let pin = try next.map { Secret($0.utf8) } ?? askPIN(mayRead: mayReadPIN)
                entries.append(AccountDetails(try OTPAuthURI(parsing: line.text, pin: pin)))
            } catch {
                throw Failure(
                    lines.count > 1 ? "Line \(line.number): \(error) Nothing was added." : "\(error)")
            }
        }
        return entries
    }

    private func typed(_ lines: [String]) throws -> AccountDetails {
        var (issuer, name) = (arguments[.issuer] ?? "", arguments[.name] ?? "")
        guard
            let kind = try? Generator.Kind(
                name: arguments[.accountType] ?? (arguments.has(.counter) ? "hotp" : "totp"))
        else {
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
        var parameters = try GeneratorParameters(kind: kind)
        try context.applyParameterOptions(to: &parameters)
        if !arguments.has(.accountType), !arguments.has(.digits),
            parameters.suggestsSteam(issuer: issuer.trimmed)
        {
            parameters.kind = .steam
        }
        if kind.needsPIN {
            parameters.pin = try lines.dropFirst().first.map { Secret($0.utf8) } ?? askPIN(mayRead: false)
        }
        return AccountDetails(issuer: issuer, name: name, generator: try parameters.generator(secret: secret))
    }

    private func refuseParameterOptions() throws {
        guard let option = ([.accountType] + Option.parameters).first(where: arguments.has) else { return }
        throw Failure.usage("\(option.flag) is for setup keys; a link has its own. Leave it out.")
    }

    private func askPIN(mayRead: Bool) throws -> Secret? {
        guard mayRead || FileDescriptor.standardInput.isTerminal else {
            return try context.session.prompter?.askHidden("PIN")
        }
        return TextFile.firstLine(try context.readSecretInput("PIN"))
    }
}
