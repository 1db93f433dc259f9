import FobAppModels
import FobExtension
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

        preferences.beginChangingPassphrase()
        try await #require(preferences.passphraseForm).submit(proof: TestVault.passphrase)
        #expect(second.fixture.warnings.contains { $0.contains("Each other one pauses") })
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
        await new.unlockModel.recoverFromFolder()
        let form = try new.passphraseForm
        await form.submit(proof: "a typo")
        #expect(form.errorMessage.hasPrefix("A recovery code has 32"))
        await form.submit(proof: old.fixture.recoveryCode.reveal())
        #expect(new.issuers == ["A"])
        #expect(new.controller.device.syncFolder != nil)
    }

    @Test func aSettingStaysOffIfItsWarningIsCanceled() async throws {
        let app = try await TestApp()
        let preferences = app.makePreferences()
        try await app.answering(nil) { await preferences.set(.siteIcons, to: "on") }
        #expect(preferences[.siteIcons] == "off")
    }

    @Test func theStyleIsStoredOnThisComputer() async throws {
        let app = try await TestApp()
        await app.makePreferences().set(.colorScheme, to: "dark")
        #expect(app.controller.device[.colorScheme] == "dark")
    }

    @Test func connectingBrowsersRegistersThemAndSaysWhatToLoad() async throws {
        let app = try await TestApp()
        let home = app.fixture.scratch.path
        try (home / ".config/chromium").makeFolder()
        let environment = Environment { ["HOME": home.description, "PATH": home.description][$0] }
        let setup = BrowserSetupModel(app.makePreferences(environment: environment))
        await setup.refresh().value
        #expect(setup.statuses.map(\.state) == [.notConnected])
        await setup.connect(try #require(setup.statuses.first).browser)
        #expect(setup.statuses.first?.steps.first?.value == "chrome://extensions")
        #expect(try (home / ".config/chromium/NativeMessagingHosts").children().count == 1)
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
