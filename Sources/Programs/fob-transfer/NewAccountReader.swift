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

/// Reads the accounts that `fob add` is to add. The vault is not unlocked until all of the input has been checked.
struct NewAccountReader {
    private typealias Line = (number: Int, text: String)

    private let context: Context
    private var importer: Import
    private var arguments: Invocation { context.arguments }

    private static let textSizeLimit = 16 << 20

    init(_ context: Context) throws {
        self.context = context
        importer = try Import(tools: context.importTools())
    }

    /// Throws if an image or a Google transfer held more than could be added.
    func checkAllWasAdded() throws {
        if let failure = try importer.parsed.partialFailure(afterAddingTo: context.session) { throw failure }
    }

    mutating func read() throws -> [AccountDetails] {
        let sourceOptions: [Option] = [.screen, .camera, .clipboard]
        let sourceCount = sourceOptions.count(where: arguments.has) + (arguments.operands.isEmpty ? 0 : 1)
        guard sourceCount <= 1 else {
            throw Failure.usage("Give one of a link, a picture, --screen, --camera and --clipboard.")
        }
        if arguments.has(.screen) {
            let texts = try context.scanScreen()
            return try importAccounts { try $0.read(scanned: texts, from: "The screen") }
        }
        if arguments.has(.camera) {
            return try importAccounts {
                try $0.read(scanned: DialogRequest.scanWithCamera(), from: "The camera")
            }
        }
        if arguments.has(.clipboard) {
            return try accounts(in: context.clipboardContents(), from: "The clipboard")
        }
        if let operand = arguments.operands.first, operand != "-" { return try accounts(inOperand: operand) }

        let isNamed = arguments.has(.issuer) || arguments.has(.name)
        let expectsInput = isNamed || !arguments.operands.isEmpty || context.terminal != nil
        guard expectsInput else {
            throw Failure.usage(
                "Give an otpauth link or a picture, '-' to read links, or --issuer and --name to type a setup key."
            )
        }
        let input = try context.readSecretInput(
            isNamed ? "Setup key" : "Link or setup key", limit: ImportFile.sizeLimit)
        return try accounts(in: input, from: "The input")
    }

    /// Reads an operand, which is a link or the path of an image.
    private mutating func accounts(inOperand operand: String) throws -> [AccountDetails] {
        let path = Path(operand)
        let isFile = !OTPLink.hasKnownScheme(operand.trimmed) && path.status != nil
        guard isFile else {
            guard operand.contains(":") else {
                throw Failure(
                    "That is not an otpauth:// link or a file. To type a setup key, run 'fob add' by itself.")
            }
            return try accounts(inLinks: [(1, operand.trimmed)], isStandardInputUnread: true)
        }
        let bytes = try path.isFolder ? [] : path.open().readAll(limit: ImportFile.sizeLimit).revealBytes()
        guard ImageFormat(of: bytes) != nil else {
            throw Failure("\(path) is not a picture. For an export or a list of links, use 'fob import'.")
        }
        return try importAccounts { try $0.read(ImportFile(name: operand, bytes: bytes)) }
    }

    /// Reads an image, a list of links or a setup key.
    mutating func accounts(in input: Secret, from source: String) throws -> [AccountDetails] {
        let isImage = input.withUnsafeBytes { ImageFormat(of: $0) != nil }
        if isImage {
            return try importAccounts { try $0.read(ImportFile(name: source, bytes: input.revealBytes())) }
        }
        guard input.count <= Self.textSizeLimit, TextFile.isText(input) else {
            throw Failure("\(source) is not links, a setup key or a picture. Try 'fob import'.")
        }
        let allLines: [Line] = TextFile.lines(TextFile.utf8(input).revealText()).enumerated().map {
            ($0 + 1, $1.trimmed)
        }
        let lines = allLines.filter { !$0.text.isEmpty && !$0.text.hasPrefix("#") }
        guard let first = lines.first else {
            throw Failure("No link or setup key was given. Nothing was added.")
        }
        try Records.checkAccountLimit(adding: lines.count, to: 0)
        if first.text.contains(":") { return try accounts(inLinks: lines, isStandardInputUnread: false) }
        return [try account(fromSetupKey: lines.map(\.text))]
    }

    /// Returns the usable accounts of an image or a Google transfer, and warns of the other entries.
    private mutating func importAccounts(_ read: (inout Import) throws -> Void) throws -> [AccountDetails] {
        try refuseParameterOptions()
        try read(&importer)
        guard let source = importer.sources.last else { return [] }
        for item in source.items {
            guard let reason = item.skipReason else { continue }
            guard !source.accounts.isEmpty else {
                throw Failure("\(source.name) has no account that can be used. \(reason.message)")
            }
            context.console.warn("Skipped \(item.label). \(reason.message)")
        }
        return source.accounts
    }

    private mutating func accounts(inLinks lines: [Line], isStandardInputUnread: Bool) throws
        -> [AccountDetails]
    {
        try refuseParameterOptions()
        var rest = lines[...]
        var accounts: [AccountDetails] = []
        while let line = rest.popFirst() {
            do {
                accounts += try self.accounts(inLink: line.text)
            } catch OTPError.missingPIN {
                // The PIN may be on the line after its link.
                let pin: Secret?
                if let next = rest.first, !next.text.contains(":") {
                    pin = Secret(next.text.utf8)
                    rest.removeFirst()
                } else {
                    pin = try askPIN(isStandardInputUnread: isStandardInputUnread)
                }
                accounts.append(AccountDetails(try OTPAuthURI(parsing: line.text, pin: pin)))
            } catch {
                throw Failure(
                    lines.count > 1
                        ? "Line \(line.number) cannot be used. \(error) Nothing was added." : "\(error)")
            }
        }
        return accounts
    }

    private mutating func accounts(inLink link: String) throws -> [AccountDetails] {
        if OTPLink.isGoogleTransfer(link) {
            return try importAccounts { try $0.read(scanned: [link], from: "The link") }
        }
        if let other = NonAccountText(link) {
            throw Failure(
                "That is not an otpauth:// link to add. \(other.explanation)",
                remedy: ImportFileRemedy.askForSetupKey
            )
        }
        return [AccountDetails(try OTPAuthURI(parsing: link))]
    }

    /// - Parameter lines: The setup key, and then the PIN if the type of account has one.
    private func account(fromSetupKey lines: [String]) throws -> AccountDetails {
        let typeName = arguments[.accountType] ?? (arguments.has(.counter) ? "hotp" : "totp")
        guard let kind = try? Generator.Kind(name: typeName) else {
            throw Failure.usage("--type must be totp, hotp, steam, motp or yandex.")
        }
        guard lines.count <= (kind.needsPIN ? 2 : 1) else {
            throw Failure("The input has several lines, and is not links. Give one setup key on one line.")
        }
        let secret = try kind.secret(from: lines[0])
        var issuer = arguments[.issuer] ?? ""
        var name = arguments[.name] ?? ""
        if (issuer + name).trimmed.isEmpty {
            guard context.session.prompter != nil, let terminal = context.terminal else {
                throw Failure.usage("A setup key needs a name. Add --issuer or --name.")
            }
            issuer = try terminal.ask("Site or service")
            name = try terminal.ask("Username")
        }
        var parameters = try GeneratorParameters(kind: kind)
        try context.applyParameterOptions(to: &parameters)
        let isTypeChosen = arguments.has(.accountType) || arguments.has(.digits)
        if !isTypeChosen, parameters.suggestsSteam(issuer: issuer.trimmed) { parameters.kind = .steam }
        if kind.needsPIN {
            parameters.pin =
                try lines.count > 1 ? Secret(lines[1].utf8) : askPIN(isStandardInputUnread: false)
        }
        return AccountDetails(issuer: issuer, name: name, generator: try parameters.generator(secret: secret))
    }

    private func refuseParameterOptions() throws {
        guard let option = ([.accountType] + Option.parameters).first(where: arguments.has) else { return }
        throw Failure.usage("\(option.flag) is for setup keys; a link has its own. Leave it out.")
    }

    /// Reads the PIN from standard input, unless that is a pipe that the link or the setup key has already used up.
    private func askPIN(isStandardInputUnread: Bool) throws -> Secret? {
        guard isStandardInputUnread || FileDescriptor.standardInput.isTerminal else {
            return try context.session.prompter?.askHidden("PIN")
        }
        return TextFile.firstLine(try context.readSecretInput("PIN"))
    }
}
