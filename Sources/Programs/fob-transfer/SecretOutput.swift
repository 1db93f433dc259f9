import FobCommandLine
import FobCommands
import FobLinux
import FobQR
import FobSession
import FobTerminal
import FobText
import FobTransfer
import FobVault

/// Where secrets that the user asked for go: a private file, or standard output.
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
        try Self.check(path, in: context)
    }

    private var isTerminal: Bool {
        path == nil && context.console.isTerminal && !context.arguments.has(.json)
    }

    /// How long a Google link may be for its QR code to fit where it is drawn.
    var linkLength: Int {
        guard isTerminal, let size = context.terminal?.size else { return 1500 }
        let side = min(size.columns, 2 * (size.rows - 2))
        return stride(from: 1500, to: 100, by: -25).first {
            QRCode(String(repeating: "x", count: $0))?.columns ?? .max <= side
        } ?? 100
    }

    /// - Parameter json: The result under `--json`, for a format that is not JSON itself.
    func deliver(_ export: Export<String>, isEncrypted: Bool = false, json: ((String) -> JSON)? = nil) throws
    {
        if let path {
            try path.save(Array(export.output.utf8))
            try announce([path], of: export)
        } else {
            try context.console.write(
                context.arguments.has(.json)
                    ? json.map { $0(export.output).text + "\n" } ?? export.output : export.output)
        }
        try account(for: export, isEncrypted: isEncrypted)
    }

    /// Draws a Google transfer's codes if it can, and otherwise writes their links.
    func deliver(_ export: Export<[String]>) throws {
        let links = export.output
        if let path, !links.isEmpty,
            let format = path.isFolder ? .png : QRFormat(rawValue: path.fileExtension),
            format != .text
        {
            let stem =
                path.isFolder
                ? (path / "google").description : String(path.description.dropLast(".png".count))
            let paths =
                links.count == 1 && !path.isFolder
                ? [path] : links.indices.map { Path("\(stem)-\($0 + 1).\(format)") }
            for other in paths where other != path { try Self.check(other, in: context) }
            for (link, path) in zip(links, paths) { try path.save(draw(link, as: format)) }
            try announce(paths, of: export)
            if case let stale = Path("\(stem)-\(paths == [path] ? 1 : links.count + 1).\(format)"),
                !stale.isAbsent
            {
                context.console.warn("\(stale) is from an earlier export. Delete it and any after it.")
            }
        } else if let path {
            try path.save(Array(links.map { $0 + "\n" }.joined().utf8))
            try announce([path], of: export)
        } else if isTerminal {
            if links.count > (export.count + 9) / 10 {
                context.console.inform("A larger window, or --output FILE.png, takes fewer codes.")
            }
            for (index, link) in links.enumerated() {
                if index > 0, context.session.prompter != nil {
                    _ = try context.terminal?.ask("Scan part \(index) of \(links.count), then press Enter")
                }
                try write(draw(link, as: .text))
            }
        } else {
            try context.printResult(links.map { StyledLine($0) }, json: links.json)
        }
        try account(for: export, isEncrypted: false)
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

    func warnOfPlainSecrets() {
        context.console.warn(Message(Export<String>.unencryptedWarning))
    }

    private func announce<Output>(_ paths: [Path], of export: Export<Output>) throws {
        let names = paths.map(\.description)
        try context.printResult(
            ["Exported \(export.summary) to \(names.formattedAsList("and"))"],
            json: ["paths": names, "count": export.count + export.passkeyCount])
    }

    private func account<Output>(for export: Export<Output>, isEncrypted: Bool) throws {
        if !isEncrypted, !export.isEmpty { warnOfPlainSecrets() }
        export.lostDetailsWarning.map { Message($0) }.map(context.console.warn)
        if let shortfall = export.partialFailure { throw shortfall }
    }

    private static func check(_ path: Path, in context: Context) throws {
        try context.session.store.checkMayExport(to: path)
        try context.checkDestination(path)
    }
}
