import FobCommandLine
import FobCommands
import FobLinux
import FobQR
import FobSession
import FobTerminal
import FobText
import FobTransfer
import FobVault

/// The destination of secrets that the user asked for: a private file, or standard output.
struct SecretOutput {
    private let context: Context
    let path: Path?

    init(_ context: Context) throws {
        self.context = context
        path = context.path(.output).flatMap { $0.description == "-" ? nil : $0 }
        guard let path else {
            FileDescriptor.standardOutput.makePrivate()
            return
        }
        guard !["jpg", "jpeg", "webp", "gif", "pdf"].contains(path.fileExtension) else {
            throw Failure.usage("Fob draws only PNG and SVG. End the name in .png or .svg.")
        }
        try Self.checkMayWrite(to: path, in: context)
    }

    private var isTerminal: Bool {
        path == nil && context.console.isTerminal && !context.arguments.has(.json)
    }

    /// The greatest length of a Google link whose QR code fits where it is drawn.
    var linkLength: Int {
        guard isTerminal, let size = context.terminal?.size else { return 1500 }
        // A row of the terminal shows two rows of the code, and the prompt needs two rows.
        let side = min(size.columns, 2 * (size.rows - 2))
        return stride(from: 1500, to: 100, by: -25).first {
            QRCode(String(repeating: "x", count: $0))?.columns ?? .max <= side
        } ?? 100
    }

    /// - Parameter json: Makes the result for `--json`, if the format is not JSON itself.
    func write(_ export: Export<String>, isEncrypted: Bool = false, json: ((String) -> JSON)? = nil) throws {
        if let path {
            try path.save(Array(export.output.utf8))
            try printSaved(export, at: [path])
        } else if context.arguments.has(.json), let json {
            try context.console.write(json(export.output).text + "\n")
        } else {
            try context.console.write(export.output)
        }
        try reportWarnings(of: export, isEncrypted: isEncrypted)
    }

    /// Draws a Google transfer's QR codes if the destination can show them, and otherwise writes their links.
    func write(_ export: Export<[String]>) throws {
        let links = export.output
        if let path, !links.isEmpty, let format = Self.imageFormat(for: path) {
            try saveImages(of: export, at: path, as: format)
        } else if let path {
            try path.save(Array(links.map { $0 + "\n" }.joined().utf8))
            try printSaved(export, at: [path])
        } else if isTerminal {
            try drawOnTerminal(export)
        } else {
            try context.printResult(links.map { StyledLine($0) }, json: links.json)
        }
        try reportWarnings(of: export, isEncrypted: false)
    }

    private static func imageFormat(for path: Path) -> QRFormat? {
        let format = path.isFolder ? .png : QRFormat(rawValue: path.fileExtension)
        return format == .text ? nil : format
    }

    /// Saves one image at `path`, or several with numbers in their names.
    private func saveImages(of export: Export<[String]>, at path: Path, as format: QRFormat) throws {
        let links = export.output
        let stem =
            path.isFolder ? (path / "google").description : String(path.description.dropLast(".png".count))
        func numberedPath(_ number: Int) -> Path { Path("\(stem)-\(number).\(format)") }

        let isSingleFile = links.count == 1 && !path.isFolder
        let paths = isSingleFile ? [path] : links.indices.map { numberedPath($0 + 1) }
        for other in paths where other != path { try Self.checkMayWrite(to: other, in: context) }
        for (link, path) in zip(links, paths) { try path.save(draw(link, as: format)) }
        try printSaved(export, at: paths)

        let nextPath = numberedPath(isSingleFile ? 1 : links.count + 1)
        if !nextPath.isAbsent {
            context.console.warn("\(nextPath) is from an earlier export. Delete it and any after it.")
        }
    }

    private func drawOnTerminal(_ export: Export<[String]>) throws {
        let links = export.output
        // Without a limit on its size, a code holds ten accounts.
        let fewestCodes = (export.count + 9) / 10
        if links.count > fewestCodes {
            context.console.inform("To scan fewer QR codes, enlarge the window or use --output FILE.png.")
        }
        for (index, link) in links.enumerated() {
            if index > 0, context.session.prompter != nil {
                _ = try context.terminal?.ask("Scan part \(index) of \(links.count), then press Enter")
            }
            try write(draw(link, as: .text))
        }
    }

    func draw(_ link: String, as format: QRFormat) throws -> [UInt8] {
        let code = try QRCode(holdingAccounts: link)
        switch format {
        case .png: return try code.bitmap.png()
        case .svg: return Array((code.svg + "\n").utf8)
        case .text:
            if isTerminal, let size = context.terminal?.size, code.columns > min(size.columns, 2 * size.rows)
            {
                context.console.warn(
                    "The code needs \(code.columns) columns and \((code.columns + 1) / 2) rows. Zoom out, or use --output."
                )
            }
            return Array(
                code.text(colored: isTerminal && context.environment.allowsStyles(on: .standardOutput)).utf8)
        }
    }

    func write(_ bytes: [UInt8]) throws {
        if let path { try path.save(bytes) } else { try FileDescriptor.standardOutput.write(bytes) }
    }

    func warnOfUnencryptedSecrets() { context.console.warn(Message(Export<String>.unencryptedWarning)) }

    private func printSaved<Output>(_ export: Export<Output>, at paths: [Path]) throws {
        let names = paths.map(\.description)
        try context.printResult(
            ["Exported \(export.summary) to \(names.formattedAsList(.and))"],
            json: ["paths": names, "count": export.count + export.passkeyCount])
    }

    /// Throws if the export left out whole accounts.
    private func reportWarnings<Output>(of export: Export<Output>, isEncrypted: Bool) throws {
        if !isEncrypted, !export.isEmpty { warnOfUnencryptedSecrets() }
        if let warning = export.lostDetailsWarning { context.console.warn(Message(warning)) }
        if let failure = export.partialFailure { throw failure }
    }

    private static func checkMayWrite(to path: Path, in context: Context) throws {
        try context.session.store.checkMayExport(to: path)
        try context.checkDestination(path)
    }
}
