import FobImages
import FobLinux
import FobLucky
import FobOTP
import FobPrompts
import FobSession
import FobText
import FobTransfer
import FobUnicode
import FobVault

/// Brings in accounts from the camera, the screen, files, links and the clipboard.
///
/// A single account that the user scans or pastes is stored at once, and opens in the editor. Several accounts are
/// shown for review first.
@MainActor package struct ImportCoordinator {
    package static let sizeLimit = ImportFile.sizeLimit

    private let workspace: WorkspaceModel
    private var controller: VaultController { workspace.controller }
    /// Any web page can open a link, so an account from another program is stored only when the user confirms it.
    private var isFromAnotherProgram = false

    package init(_ workspace: WorkspaceModel) { self.workspace = workspace }

    package func openCamera() {
        workspace.sheet = .camera(
            CameraModel(home: controller.home) { [weak workspace] texts in
                guard let workspace else { return }
                workspace.sheet = nil
                Task {
                    await ImportCoordinator(workspace).read {
                        try $0.read(scanned: texts, from: "The camera")
                    }
                }
            })
    }

    package func scanScreen() async {
        let texts = await controller.attempt("Could Not Add Accounts") {
            [platform = controller.platform] session in
            try QRScanClient.scanScreen { request in
                guard let prompter = session.suppliedPrompter, try prompter.confirm(request, byDefault: true)
                else {
                    throw CancellationError()
                }
            } withWindowHidden: { scan in
                blockingWait { await platform.setWindowHidden(true) }
                defer { blockingWait { await platform.setWindowHidden(false) } }
                return try scan()
            }
        }
        guard let texts, controller.phase == .open else { return }
        await read { try $0.read(scanned: texts, from: "The screen") }
    }

    package func chooseFiles(_ title: String) async { await read(files: controller.chooseFiles(title)) }

    package func chooseFolder() async {
        await read(files: [controller.chooseFolder("Import a Folder")].compactMap(\.self))
    }

    /// Handles what was pasted or dropped: files, an image, links, an export or a setup key.
    package func receive(_ bytes: Secret?, isURIList: Bool = false) async {
        guard let bytes, !bytes.isEmpty else {
            return controller.dialogs.showNotice(
                "Nothing to Add", "Copy a link, a setup key or an image of a QR code first.")
        }
        guard bytes.count <= Self.sizeLimit else {
            return controller.dialogs.showNotice(
                "Too Much Data",
                "Fob can import up to \(ByteSize.formatted(Self.sizeLimit)) at a time. Export fewer accounts."
            )
        }
        let text =
            bytes.count <= 1 << 16 && TextFile.isText(bytes) ? TextFile.utf8(bytes).revealText().trimmed : ""
        let files = isURIList ? TextFile.lines(text).compactMap(Path.init(fileURI:)) : []
        if !files.isEmpty {
            await read(files: files)
        } else if Self.looksLikeSetupKey(text) {
            let editor = EditorModel(.manual, in: workspace)
            editor.draft.key = text
            workspace.sheet = .editor(editor)
        } else {
            await read {
                try $0.read(ImportFile(name: "The pasted or dropped data", bytes: bytes.revealBytes()))
            }
        }
    }

    private static func looksLikeSetupKey(_ text: String) -> Bool {
        text.count >= 16 && !text.contains(where: \.isNewline) && (try? Secret(base32: text)) != nil
    }

    /// Handles the arguments of a launch, which any other program can supply.
    func handle(_ requests: [AppModel.Request]) async {
        var opener = self
        opener.isFromAnotherProgram = true
        var files: [Path] = []
        for request in requests {
            guard case .open(let text) = request else {
                openCamera()
                continue
            }
            if let code = CollectLink.code(in: text) {
                await collect(code)
            } else if let file = text.hasPrefix("/") ? Path(text) : Path(fileURI: text) {
                files.append(file)
            } else {
                await opener.read { try $0.read(ImportFile(name: "The link", bytes: Array(text.utf8))) }
            }
        }
        await opener.read(files: files)
    }

    private func collect(_ code: String) async {
        guard
            let (match, isNew) = await controller.attempt(
                "Could Not Collect Code", { try $0.unlock().collect(recentCode: code) })
        else { return }
        controller.toasts.show(
            isNew ? "\(match.kind.headline) Added to your collection" : "Already in your collection")
    }

    /// Reads files. If they are one KeePass database and one other file, the other is taken as its key file.
    private func read(files: [Path]) async {
        let files = await workspace.icons.packModel.takePacks(from: files)
        guard !files.isEmpty else { return }
        let isPair = files.count == 2 && files.count { $0.fileExtension == "kdbx" } == 1
        let keyFile = isPair ? files.first { $0.fileExtension != "kdbx" } : nil
        await read(keyFile: keyFile) { for file in files where file != keyFile { try $0.read(file) } }
    }

    private func read(keyFile: Path? = nil, _ work: @escaping @Sendable (inout Import) throws -> Void) async {
        let found = await controller.attempt("Could Not Add Accounts") { session in
            var tools = ImportTools()
            tools.prompter = session.suppliedPrompter
            tools.ownDataKey = session.keyForVaultCopy
            tools.keyFile = try keyFile?.open().readAll(limit: ImportFile.sizeLimit).revealBytes()
            var contents = try Import(tools: tools)
            try work(&contents)
            guard contents.sources.contains(where: { !$0.items.isEmpty }) else {
                throw Failure(
                    "No accounts or passkeys were found. Check that this is the right file.")
            }
            var records = try session.unlock().records()
            let parsed = contents.parsed
            return (parsed, try ImportReport(applying: parsed, to: &records, at: session.store.clock.now))
        }
        guard let (parsed, report) = found else { return }
        guard let details = parsed.soleAccount else {
            workspace.sheet = .review(ImportReviewModel(parsed, report, in: workspace))
            return
        }
        if isFromAnotherProgram {
            workspace.sheet = .editor(EditorModel(.found(details), in: workspace))
        } else {
            await workspace.storeAndEdit(details)
        }
    }
}
