import FobAppModels
import FobClipboard
import FobClipboardExpiry
import FobCodeList
import FobLinux
import FobOTP
import FobPrompts
import FobSession
import FobTestSupport
import FobVault
import Testing

/// The app's models on a test vault, with no window and no agent.
@MainActor final class TestApp: PlatformServices {
    let fixture: TestVault
    private(set) lazy var appModel = AppModel(
        controller: VaultController(
            home: fixture.store.folder, clock: fixture.store.clock, platform: self, usesSystemBus: false
        ) {
            [store = fixture.store] prompter, _ in
            Session(store: store, passphraseFile: nil, prompter: prompter)
        })
    var clipboard: String?
    var isClipboardProtected = true
    var whileCopying: () async -> Void = {}
    var themeIcons: [String: Path] = [:]
    var printedLines: [String] = []
    /// The paths that the file choosers return.
    var chosenPaths: [Path] = []
    var whileChoosing: () async -> Void = {}

    init(_ accounts: [AccountDetails] = []) async throws {
        fixture = try TestVault(accounts)
        // The idle lock must not fire while this test waits for the main actor, which other tests share.
        try fixture.vault.update { try $0.settings.set(.idleTimeout, to: "1d") }
        await controller.refresh().value
        controller.isFocused = true
        try await unlock()
    }

    var controller: VaultController { appModel.controller }

    var workspace: WorkspaceModel { get throws { try #require(appModel.workspace) } }

    var codes: CodesModel { get throws { try workspace.codes } }

    var editor: EditorModel {
        get throws { try sheetModel { if case .editor(let model) = $0 { model } else { nil } } }
    }

    var importReview: ImportReviewModel {
        get throws { try sheetModel { if case .review(let model) = $0 { model } else { nil } } }
    }

    var unlockModel: UnlockModel { appModel.unlockModel }

    var toast: String? { controller.toasts.toast?.text }

    var warnings: [String] { controller.toasts.warnings.map(\.text) }

    /// The model of the open sheet, which `extract` must recognize.
    func sheetModel<Model>(_ extract: (WorkspaceModel.Sheet) -> Model?) throws -> Model {
        let model = try workspace.sheet.flatMap(extract)
        return try #require(model)
    }

    func openExport() throws -> ExportModel {
        try workspace.showExport()
        return try sheetModel { if case .export(let model) = $0 { model } else { nil } }
    }

    func makePreferences(environment: Environment = .current) -> PreferencesModel {
        PreferencesModel(controller: controller, unlockModel: unlockModel, environment: environment)
    }

    var issuers: [String] { controller.accountIndex.accounts.map(\.issuer) }

    func account(_ issuer: String) throws -> Account { try fixture.vault.records().account(issuer) }

    func unlock(_ passphrase: String = TestVault.passphrase) async throws {
        unlockModel.passphrase = passphrase
        await unlockModel.unlock()
    }

    /// Runs `work`, answers its dialogs in order, and returns those dialogs. An answer of `nil` cancels.
    @discardableResult
    func answering(_ answers: String?..., to work: @escaping @MainActor () async throws -> Void) async throws
        -> [DialogRequest]
    {
        let task = Task { try await work() }
        var requests: [DialogRequest] = []
        for answer in answers {
            try await waitUntil { !self.controller.dialogs.pending.isEmpty }
            let pending = controller.dialogs.pending[0]
            requests.append(pending.request)
            controller.dialogs.answer(pending, with: answer.map { .text(Secret($0.utf8)) })
        }
        try await task.value
        return requests
    }

    func waitUntil(sourceLocation: SourceLocation = #_sourceLocation, _ condition: () throws -> Bool)
        async throws
    {
        let deadline = WallClock.uptime + 900
        while try !condition() {
            try #require(WallClock.uptime < deadline, sourceLocation: sourceLocation)
            try await Task.sleep(for: .milliseconds(5))
        }
    }

    func protectsCopies() async -> Bool { isClipboardProtected }

    func copy(_ secret: String, timeout: UInt64) async -> Clipboard.Outcome {
        await whileCopying()
        clipboard = secret
        _ = ClipboardPermit(home: fixture.store.folder).grant()
        return isClipboardProtected ? .protected(seconds: timeout) : .unprotected
    }

    func themeIcon(named name: String) -> Path? { themeIcons[name] }

    func setWindowHidden(_ isHidden: Bool) async {}

    func print(_ title: String, lines: @escaping () -> [String]?) async {
        await whileChoosing()
        printedLines = lines() ?? []
    }

    func keepRunning(during work: @escaping @MainActor () async -> Void) { Task { await work() } }

    func chooseFiles(_ title: String) async -> [Path] { chosenPaths }

    func chooseFolder(_ title: String) async -> Path? { chosenPaths.first }

    func chooseSaveLocation(_ title: String, suggestedName name: String) async -> Path? {
        await whileChoosing()
        return chosenPaths.first
    }
}
