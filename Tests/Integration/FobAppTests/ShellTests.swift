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
        try await app.until { !app.shell.dialogs.pending.isEmpty }

        await app.shell.lock().value
        try await showing.value
        #expect(app.shell.phase == .locked && app.issuers.isEmpty && app.shell.records == Records())
        #expect(app.shell.dialogs.pending.isEmpty && workspace == nil && codes == nil)

        try await app.unlock("wrong")
        #expect(
            app.root.unlockModel.problem == "Wrong passphrase. Try again."
                && app.root.unlockModel.passphrase.isEmpty)
        try await app.unlock()
        #expect(try app.issuers == ["A"] && app.workspace.sheet == nil)
    }

    @Test func withNoAgentItKeepsTheIdleTimeItself() async throws {
        let app = try await TestApp()
        try app.test.vault.update { try $0.settings.set(.idleTimeout, to: "1") }
        try await app.until { app.shell.phase == .locked }
    }

    @Test func changesMadeElsewhereShowAndANewKeyLocks() async throws {
        let app = try await TestApp([.totp("A")])
        try app.test.add([.totp("B")])
        try await app.until { app.issuers == ["A", "B"] }
        _ = try app.test.vault.changingPassphrase(to: Passphrase("another one"))
        try await app.until { app.shell.phase == .locked }
    }

    @Test func changingThePassphraseAndTheRecoveryCodeKeepsItOpen() async throws {
        let app = try await TestApp([.totp("A")])
        let (workspace, gate) = (try app.workspace, app.root.unlockModel)
        let preferences = PreferencesModel(shell: app.shell, gate: gate)
        try await app.answering(TestVault.passphrase, "a brand new one", "a brand new one") {
            await preferences.changePassphrase()
        }
        try await app.answering("a brand new one") { await gate.replaceRecoveryCode() }
        #expect(app.root.workspace === workspace)

        let code = try RecoveryCode(typed: #require(gate.shownRecoveryCode))
        #expect(try app.test.store.read(.header).header.dataKey(recoveryCode: code) != nil)
        app.shell.isFocused = false
        #expect(gate.shownRecoveryCode == nil)
    }

    @Test func backingOutBringsNoComplaintButAFailureDoes() async throws {
        let app = try await TestApp([.totp("A")])
        let account = try app.account("A")
        try await app.answering(nil) { try await app.workspace.showQRCode(of: account) }
        try app.test.vault.update { try $0.trash(account, at: 1) }
        let asked = try await app.answering(nil) { try await app.codes.toggleFavorite(account) }
        #expect(asked.map(\.title) == ["Not Changed"] && app.shell.dialogs.pending.isEmpty)
    }

    @Test func aDamagedVaultLeadsToItsBackup() async throws {
        let app = try await TestApp([.totp("A")])
        try app.test.store.path.overwrite([1, 2, 3])
        try await app.until { if case .unreadable = app.shell.phase { true } else { false } }
        try await app.answering(TestVault.passphrase) {
            await BackupsModel(shell: app.shell).restoreNewest()
        }
        #expect(app.issuers == ["A"])
    }

    @Test func syncIsSetUpAndJoined() async throws {
        let (first, second) = try await (TestApp([.totp("A")]), TestApp([.totp("B")]))
        (first.chosen, second.chosen) = (
            [first.test.scratch.path / "sync"], [first.test.scratch.path / "sync"]
        )
        await PreferencesModel(shell: first.shell, gate: first.root.unlockModel).setUpSync()
        let preferences = PreferencesModel(shell: second.shell, gate: second.root.unlockModel)
        try await second.answering(TestVault.passphrase) { await preferences.joinSync() }
        #expect(Set(second.issuers) == ["A", "B"] && preferences.sync.computers.count == 2)
    }

    @Test func aDeadDiskIsRecoveredFromTheSyncFolder() async throws {
        let (old, new) = try await (TestApp([.totp("A")]), TestApp())
        (old.chosen, new.chosen) = ([old.test.scratch.path / "sync"], [old.test.scratch.path / "sync"])
        await PreferencesModel(shell: old.shell, gate: old.root.unlockModel).setUpSync()
        try new.test.store.folder.removeTree()
        await new.shell.refresh().value
        try await new.answering(
            "a slip", old.test.recoveryCode.reveal(), "a brand new one", "a brand new one"
        ) {
            await new.root.unlockModel.recoverFromFolder()
        }
        #expect(new.issuers == ["A"] && new.shell.device.syncFolder != nil)
    }

    @Test func aRefusedSettingFallsBackAndLoginIsAValidEntry() async throws {
        let app = try await TestApp()
        let folder = app.test.scratch.path
        let environment = Environment {
            ["XDG_CONFIG_HOME": folder.description, "FOB_HOME": "/a \"b\" $c 100%"][$0]
        }
        let preferences = PreferencesModel(
            shell: app.shell, gate: app.root.unlockModel, environment: environment)
        try await app.answering(nil) { await preferences.set(.siteIcons, to: "on") }
        #expect(preferences[.siteIcons] == "off")

        await preferences.setStartsAtLogin(true)
        let entry = folder / "autostart/app.fob.Fob.desktop"
        #expect(
            try output(of: "desktop-file-validate", "\(entry)").isEmpty
                && entry.text().contains(#""unlock" "--gui""#))
        await preferences.setStartsAtLogin(false)
        #expect(entry.isAbsent && !preferences.startsAtLogin)
    }

    @Test func thereAreThreeTips() async throws {
        let app = try await TestApp()
        let tips = TipsModel(shell: app.shell)
        var seen: Set<String> = []
        while let tip = tips.current, seen.insert(tip).inserted { await tips.dismiss() }
        #expect(seen.count == 3 && tips.current == nil)
    }

    @Test func aLockEndsAnExportThatIsWaitingForItsPlace() async throws {
        let app = try await TestApp([.totp("A")])
        try app.workspace.showExport()
        guard case .export(let screen) = try app.workspace.sheet else { throw Failure("No export") }
        app.chosen = [app.test.scratch.path / "links.txt"]
        app.whileChoosing = { await app.shell.lock().value }
        try await app.answering(TestVault.passphrase) { await screen.export(as: .links) }
        #expect(app.chosen[0].isAbsent)
    }

    @Test func aRecoveryCodeThatWasNeverConfirmedIsMissed() async throws {
        let app = try await TestApp()
        try await app.answering(TestVault.passphrase) { await app.root.unlockModel.replaceRecoveryCode() }
        let reopened = AppModel(shell: app.shell)
        #expect(!app.root.unlockModel.hasLostRecoveryCode && reopened.unlockModel.hasLostRecoveryCode)
        await reopened.unlockModel.confirmRecoveryCode()
        #expect(!reopened.unlockModel.hasLostRecoveryCode)
    }

    @Test func itHearsALockWithNoAgent() async throws {
        let app = try await TestApp()
        await PreferencesModel(shell: app.shell, gate: app.root.unlockModel).set(.agent, to: "off")
        try Session(store: app.test.store, passphraseFile: nil, prompter: nil).lock()
        try await app.until { app.shell.phase == .locked }
    }
}
