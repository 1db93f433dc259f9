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
    let test: TestVault
    private(set) lazy var root = AppModel(
        shell: VaultController(home: test.store.folder, clock: test.store.clock, desktop: self) {
            [store = test.store] prompter, _ in
            Session(store: store, passphraseFile: nil, prompter: prompter)
        })
    var clipboard: String?
    var isClipboardProtected = true
    var whileCopying: () async -> Void = {}
    var printed: [String] = []
    /// What the file choosers give.
    var chosen: [Path] = []
    var whileChoosing: () async -> Void = {}

    init(_ entries: [AccountDetails] = []) async throws {
        test = try TestVault(entries)
        // Among all the other tests, one of these can wait a long time for its turn.
        try test.vault.update { try $0.settings.set(.idleTimeout, to: "1d") }
        await shell.refresh().value
        shell.isFocused = true
        try await unlock()
    }

    var shell: VaultController { root.controller }

    var workspace: WorkspaceModel { get throws { try #require(root.workspace) } }

    var codes: CodesModel { get throws { try workspace.codes } }

    var editor: EditorModel {
        get throws {
            try #require(workspace.sheet.flatMap { if case .editor(let editor) = $0 { editor } else { nil } })
        }
    }

    var issuers: [String] { shell.accountIndex.accounts.map(\.issuer) }

    func account(_ issuer: String) throws -> Account { try test.vault.records().account(issuer) }

    func unlock(_ passphrase: String = TestVault.passphrase) async throws {
        root.unlockModel.passphrase = passphrase
        await root.unlockModel.unlock()
    }

    /// Runs `work`, gives these answers to its questions, and returns the questions. `nil` backs out.
    @discardableResult
    func answering(_ answers: String?..., to work: @escaping @MainActor () async throws -> Void) async throws
        -> [DialogRequest]
    {
        let task = Task { try await work() }
        var asked: [DialogRequest] = []
        for answer in answers {
            try await until { !self.shell.dialogs.pending.isEmpty }
            let pending = shell.dialogs.pending[0]
            asked.append(pending.question)
            shell.dialogs.answer(pending, with: answer.map { .text(Secret($0.utf8)) })
        }
        try await task.value
        return asked
    }

    func until(sourceLocation: SourceLocation = #_sourceLocation, _ condition: () throws -> Bool) async throws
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
        _ = ClipboardPermit(home: test.store.folder).grant()
        return isClipboardProtected ? .protected(seconds: timeout) : .unprotected
    }

    func setWindowHidden(_ isHidden: Bool) async {}

    func print(_ title: String, lines: @escaping () -> [String]?) async {
        await whileChoosing()
        printed = lines() ?? []
    }

    func keepRunning(during work: @escaping @MainActor () async -> Void) { Task { await work() } }

    func chooseFiles(_ title: String) async -> [Path] { chosen }

    func chooseFolder(_ title: String) async -> Path? { chosen.first }

    func chooseSaveLocation(_ title: String, suggestedName name: String) async -> Path? {
        await whileChoosing()
        return chosen.first
    }
}
