import FobAppModels
import FobLinux
import FobSession
import FobTestSupport
import FobVault
import Testing

@MainActor struct PreferencesTests {
    @Test func syncIsSetUpAndJoined() async throws {
        let first = try await TestApp([.totp("A")])
        let second = try await TestApp([.totp("B")])
        let syncFolder = first.fixture.scratch.path / "sync"
        first.chosenPaths = [syncFolder]
        second.chosenPaths = [syncFolder]
        await first.makePreferences().setUpSync()

        let preferences = second.makePreferences()
        try await second.answering(TestVault.passphrase) { await preferences.joinSync() }
        #expect(Set(second.issuers) == ["A", "B"])
        #expect(preferences.sync.computers.count == 2)
    }

    @Test func aLostVaultIsRecoveredFromTheSyncFolder() async throws {
        let old = try await TestApp([.totp("A")])
        let new = try await TestApp()
        let syncFolder = old.fixture.scratch.path / "sync"
        old.chosenPaths = [syncFolder]
        new.chosenPaths = [syncFolder]
        await old.makePreferences().setUpSync()

        try new.fixture.store.folder.removeTree()
        await new.controller.refresh().value
        try await new.answering(
            "a typo", old.fixture.recoveryCode.reveal(), "a brand new one", "a brand new one"
        ) {
            await new.unlockModel.recoverFromFolder()
        }
        #expect(new.issuers == ["A"])
        #expect(new.controller.device.syncFolder != nil)
    }

    @Test func aSettingStaysOffIfItsWarningIsCanceled() async throws {
        let app = try await TestApp()
        let preferences = app.makePreferences()
        try await app.answering(nil) { await preferences.set(.siteIcons, to: "on") }
        #expect(preferences[.siteIcons] == "off")
    }

    @Test func startAtLoginWritesAValidDesktopEntry() async throws {
        let app = try await TestApp()
        let folder = app.fixture.scratch.path
        let environment = Environment {
            ["XDG_CONFIG_HOME": folder.description, "FOB_HOME": "/a \"b\" $c 100%"][$0]
        }
        let preferences = app.makePreferences(environment: environment)
        await preferences.setStartsAtLogin(true)
        let entry = folder / "autostart/app.fob.Fob.desktop"
        #expect(try output(of: "desktop-file-validate", "\(entry)").isEmpty)
        #expect(try entry.text().contains(#""unlock" "--gui""#))

        await preferences.setStartsAtLogin(false)
        #expect(entry.isAbsent)
        #expect(!preferences.startsAtLogin)
    }
}
