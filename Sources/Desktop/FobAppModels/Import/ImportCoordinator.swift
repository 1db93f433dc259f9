import FobLinux
import FobLucky
import FobOTP
import FobPrompts
import FobSession
import FobText
import FobTransfer
import FobUnicode
import FobVault

/// The ways that accounts arrive. One that the user scans or pastes is stored at once, and opens in the editor.
/// Several wait in a review.
@MainActor package struct ImportCoordinator {
    package static let sizeLimit = ImportFile.sizeLimit

    private let workspace: WorkspaceModel
    private var controller: VaultController { workspace.controller }
    /// Any web page can open a link, so what comes from another program waits for the user's word.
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
        let texts = await controller.attempt("Nothing Added") { [platform = controller.platform] session in
            try QRScanClient.scanScreen { request in
                guard try session.suppliedPrompter?.confirm(request, byDefault: true) == true else {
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

    /// Takes what was pasted or dropped: files, a picture, links, an export or a setup key.
    package func receive(_ bytes: Secret?, isURIList: Bool = false) async {
        guard let bytes, !bytes.isEmpty else {
            return controller.dialogs.showNotice(
                "Nothing to Add", "Copy a link, a setup key or a picture of a QR code first.")
        }
        guard bytes.count <= Self.sizeLimit else {
            return controller.dialogs.showNotice(
                "Not Added",
                "That is more than \(ByteSize.formatted(Self.sizeLimit)), the limit. Export less.")
        }
        let text =
            bytes.count <= 1 << 16 && TextFile.isText(bytes) ? TextFile.utf8(bytes).revealText().trimmed : ""
        let files = isURIList ? TextFile.lines(text).compactMap(Path.init(fileURI:)) : []
        if !files.isEmpty {
            await read(files: files)
        } else if text.count >= 16, !text.contains(where: \.isNewline), (try? Secret(base32: text)) != nil {
            let editor = EditorModel(.manual, in: workspace)
            editor.draft.key = text
            workspace.sheet = .editor(editor)
        } else {
            await read { try $0.read(ImportFile(name: "That", bytes: bytes.revealBytes())) }
        }
    }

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
                "Not Collected", { try $0.unlock().collect(recentCode: code) })
        else { return }
        controller.toasts.show(isNew ? "\(match.kind.headline) Collected" : "Already collected")
    }

    /// A KeePass database's key file is chosen along with it.
    private func read(files: [Path]) async {
        guard !files.isEmpty else { return }
        let isPair = files.count == 2 && files.count { $0.fileExtension == "kdbx" } == 1
        let keyFile = isPair ? files.first { $0.fileExtension != "kdbx" } : nil
        await read(keyFile: keyFile) { for file in files where file != keyFile { try $0.read(file) } }
    }

    private func read(keyFile: Path? = nil, _ work: @escaping @Sendable (inout Import) throws -> Void) async {
        let found = await controller.attempt("Nothing Added") { session in
            var tools = ImportTools()
            (tools.prompter, tools.ownDataKey) = (session.suppliedPrompter, session.ownKey)
            tools.keyFile = try keyFile?.open().readAll(limit: ImportFile.sizeLimit).revealBytes()
            var contents = try Import(tools: tools)
            try work(&contents)
            guard contents.sources.contains(where: { !$0.items.isEmpty }) else {
                throw Failure(
                    "There are no one-time codes or passkeys in that. Check that it is the right file.")
            }
            var records = try session.unlock().records()
            let parsed = contents.parsed
            return (parsed, try ImportReport(applying: parsed, to: &records, at: session.store.clock.now))
        }
        guard let (parsed, report) = found else { return }
        guard let details = parsed.soleAccount else {
            return workspace.sheet = .review(ImportReviewModel(parsed, report, in: workspace))
        }
        guard isFromAnotherProgram else { return await workspace.storeAndEdit(details) }
        workspace.sheet = .editor(EditorModel(.found(details), in: workspace))
    }
}
