import FobAppModels
import FobCodeList
import FobLinux
import FobOTP
import FobPrompts
import FobSession
import FobTestSupport
import FobVault
import Synchronization
import Testing

@MainActor struct JoiningTests {
    private static let newPassphrase = "another one"

    @Test func joiningWithAnOldPassphraseAsksOnceForTheNewOne() async throws {
        let app = try await TestApp([.totp("A")])
        app.chosenPaths = [try folderWithAStaleFile(of: app.fixture)]
        let store = VaultStore(folder: app.fixture.scratch.path / "joiner", cost: .least) { _ in }
        let agent = try ChildProcess(
            [Helper.agent.path()],
            environment: [
                "FOB_HOME": "\(store.folder)", "DBUS_SYSTEM_BUS_ADDRESS": "unix:path=\(store.folder)/no-bus",
            ])
        defer { withExtendedLifetime(agent) {} }
        try await app.waitUntil { AgentClient(home: store.folder).send(AgentMessage(.status)) != nil }

        let reachesAgent = Mutex(true)
        let controller = VaultController(home: store.folder, platform: app, usesSystemBus: false) {
            prompter, _ in
            let client = reachesAgent.withLock { $0 } ? AgentClient(home: store.folder) : nil
            return Session(store: store, passphraseFile: nil, prompter: prompter, agent: client)
        }
        let joiner = AppModel(controller: controller)
        let dialogs = controller.dialogs
        func answerAll(with passphrase: String) {
            for dialog in dialogs.pending { dialogs.answer(dialog, with: .text(Secret(passphrase.utf8))) }
        }
        await controller.refresh().value
        let joining = Task { await joiner.unlockModel.join() }
        try await app.waitUntil { !dialogs.pending.isEmpty }

        // The app must first find the key in the agent when the job is already asking for the new passphrase.
        reachesAgent.withLock { $0 = false }
        answerAll(with: TestVault.passphrase)
        try await app.waitUntil { !dialogs.pending.isEmpty }
        reachesAgent.withLock { $0 = true }
        try await app.waitUntil {
            controller.refresh()
            return controller.phase == .open || dialogs.pending.count > 1
        }
        #expect(dialogs.pending.count == 1)
        #expect(dialogs.pending.allSatisfy { $0.request.text.contains("changed on another computer") })

        answerAll(with: Self.newPassphrase)
        await joining.value
        #expect(controller.accountIndex.accounts.map(\.issuer) == ["A"])
        #expect(!controller.contents.isSyncPaused)
        #expect(try store.unlock(passphrase: Passphrase(Self.newPassphrase)) != nil)
    }

    /// A sync folder in which one computer has changed the passphrase, and another has not synced since.
    private func folderWithAStaleFile(of fixture: TestVault) throws -> Path {
        let folder = SyncFolder(fixture.scratch.path / "sync")
        try folder.path.makeFolder()
        _ = try fixture.vault.sync(with: folder, as: "stale", isSettingUp: true)
        let store = VaultStore(folder: fixture.scratch.path / "newer", cost: .least) { _ in }
        let joined = try store.create(joining: folder.copies(), passphrase: Passphrase(TestVault.passphrase))
        let newer = try #require(joined).changingPassphrase(to: Passphrase(Self.newPassphrase))
        _ = try newer.sync(with: folder, as: "newer")
        return folder.path
    }
}
