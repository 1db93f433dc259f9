import FobAppModels
import FobLinux
import FobPrompts
import FobSession
import FobTestSupport
import FobText
import FobVault
import Testing

@MainActor struct ShellTests {
    @Test func lockingForgetsEverythingAndWithdrawsQuestions() async throws {
        let app = try await TestApp([.totp("A")])
        weak let workspace = try app.workspace
        weak let codes = try app.codes
        try app.workspace.edit(app.account("A"))
        let showing = Task { try await app.workspace.showQRCode(of: app.account("A")) }
        try await app.until { !app.controller.dialogs.pending.isEmpty }

        await app.controller.lock().value
        try await showing.value
        #expect(app.controller.phase == .locked && app.issuers.isEmpty && app.controller.records == Records())
        #expect(app.controller.dialogs.pending.isEmpty && workspace == nil && codes == nil)

        try await app.unlock("wrong")
        #expect(
            app.appModel.unlockModel.errorMessage == "Wrong passphrase. Try again."
                && app.appModel.unlockModel.passphrase.isEmpty)
        try await app.unlock()
        #expect(try app.issuers == ["A"] && app.workspace.sheet == nil)
    }

    @Test func withNoAgentItKeepsTheIdleTimeItself() async throws {
        let app = try await TestApp()
        try app.fixture.vault.update { try $0.settings.set(.idleTimeout, to: "1") }
        try await app.until { app.controller.phase == .locked }
    }

    @Test func changesMadeElsewhereShowAndANewKeyLocks() async throws {
        let app = try await TestApp([.totp("A")])
        try app.fixture.add([.totp("B")])
        try await app.until { app.issuers == ["A", "B"] }
        _ = try app.fixture.vault.changingPassphrase(to: Passphrase("another one"))
        try await app.until { app.controller.phase == .locked }
    }

    @Test func changingThePassphraseAndTheRecoveryCodeKeepsItOpen() async throws {
        let app = try await TestApp([.totp("A")])
        let (workspace, unlockModel) = (try app.workspace, app.appModel.unlockModel)
        let preferences = PreferencesModel(controller: app.controller, unlockModel: unlockModel)
        try await app.answering(TestVault.passphrase, "a brand new one", "a brand new one") {
            await preferences.changePassphrase()
        }
        try await app.answering("a brand new one") { await unlockModel.replaceRecoveryCode() }
        #expect(app.appModel.workspace === workspace)

        let code = try RecoveryCode(typed: #require(unlockModel.visibleRecoveryCode))
        #expect(try app.fixture.store.read(.header).header.dataKey(recoveryCode: code) != nil)
        app.controller.isFocused = false
        #expect(unlockModel.visibleRecoveryCode == nil)
    }

    @Test func backingOutBringsNoComplaintButAFailureDoes() async throws {
        let app = try await TestApp([.totp("A")])
        let account = try app.account("A")
        try await app.answering(nil) { try await app.workspace.showQRCode(of: account) }
        try app.fixture.vault.update { try $0.trash(account, at: 1) }
        let asked = try await app.answering(nil) { try await app.codes.toggleFavorite(account) }
        #expect(asked.map(\.title) == ["Not Changed"] && app.controller.dialogs.pending.isEmpty)
    }

    @Test func aDamagedVaultLeadsToItsBackup() async throws {
        let app = try await TestApp([.totp("A")])
        try app.fixture.store.path.overwrite([1, 2, 3])
        try await app.until { if case .unreadable = app.controller.phase { true } else { false } }
        try await app.answering(TestVault.passphrase) {
            await BackupsModel(controller: app.controller).restoreNewest()
        }
        #expect(app.issuers == ["A"])
    }

    @Test func syncIsSetUpAndJoined() async throws {
        let (first, second) = try await (TestApp([.totp("A")]), TestApp([.totp("B")]))
        (first.chosenPaths, second.chosenPaths) = (
            [first.fixture.scratch.path / "sync"], [first.fixture.scratch.path / "sync"]
        )
        await PreferencesModel(controller: first.controller, unlockModel: first.appModel.unlockModel)
            .setUpSync()
        let preferences = PreferencesModel(
            controller: second.controller, unlockModel: second.appModel.unlockModel)
        try await second.answering(TestVault.passphrase) { await preferences.joinSync() }
        #expect(Set(second.issuers) == ["A", "B"] && preferences.sync.computers.count == 2)
    }

    @Test func aDeadDiskIsRecoveredFromTheSyncFolder() async throws {
        let (old, new) = try await (TestApp([.totp("A")]), TestApp())
        (old.chosenPaths, new.chosenPaths) = (
            [old.fixture.scratch.path / "sync"], [old.fixture.scratch.path / "sync"]
        )
        await PreferencesModel(controller: old.controller, unlockModel: old.appModel.unlockModel).setUpSync()
        try new.fixture.store.folder.removeTree()
        await new.controller.refresh().value
        try await new.answering(
            "a slip", old.fixture.recoveryCode.reveal(), "a brand new one", "a brand new one"
        ) {
            await new.appModel.unlockModel.recoverFromFolder()
        }
        #expect(new.issuers == ["A"] && new.controller.device.syncFolder != nil)
    }

    @Test func aRefusedSettingFallsBackAndLoginIsAValidEntry() async throws {
        let app = try await TestApp()
        let folder = app.fixture.scratch.path
        let environment = Environment {
            ["XDG_CONFIG_HOME": folder.description, "FOB_HOME": "/a \"b\" $c 100%"][$0]
        }
        let preferences = PreferencesModel(
            controller: app.controller, unlockModel: app.appModel.unlockModel, environment: environment)
        try await app.answering(nil) { await preferences.set(.siteIcons, to: "on") }
        #expect(preferences[.siteIcons] == "off")

        await preferences.setStartsAtLogin(true)
        let details = folder / "autostart/app.fob.Fob.desktop"
        #expect(
            try output(of: "desktop-file-validate", "\(details)").isEmpty
                && details.text().contains(#""unlock" "--gui""#))
        await preferences.setStartsAtLogin(false)
        #expect(details.isAbsent && !preferences.startsAtLogin)
    }

    @Test func thereAreThreeTips() async throws {
        let app = try await TestApp()
        let tips = TipsModel(controller: app.controller)
        var seen: Set<String> = []
        while let tip = tips.current, seen.insert(tip).inserted { await tips.dismiss() }
        #expect(seen.count == 3 && tips.current == nil)
    }

    @Test func aLockEndsAnExportThatIsWaitingForItsPlace() async throws {
        let app = try await TestApp([.totp("A")])
        try app.workspace.showExport()
        guard case .export(let model) = try app.workspace.sheet else { throw Failure("No export") }
        app.chosenPaths = [app.fixture.scratch.path / "links.txt"]
        app.whileChoosing = { await app.controller.lock().value }
        try await app.answering(TestVault.passphrase) { await model.export(as: .links) }
        #expect(app.chosenPaths[0].isAbsent)
    }

    @Test func aRecoveryCodeThatWasNeverConfirmedIsMissed() async throws {
        let app = try await TestApp()
        try await app.answering(TestVault.passphrase) { await app.appModel.unlockModel.replaceRecoveryCode() }
        let reopened = AppModel(controller: app.controller)
        #expect(
            !app.appModel.unlockModel.hasUnconfirmedRecoveryCode
                && reopened.unlockModel.hasUnconfirmedRecoveryCode)
        await reopened.unlockModel.confirmRecoveryCode()
        #expect(!reopened.unlockModel.hasUnconfirmedRecoveryCode)
    }

    @Test func itHearsALockWithNoAgent() async throws {
        let app = try await TestApp()
        await PreferencesModel(controller: app.controller, unlockModel: app.appModel.unlockModel).set(
            .agent, to: "off")
        try Session(store: app.fixture.store, passphraseFile: nil, prompter: nil).lock()
        try await app.until { app.controller.phase == .locked }
    }
}
