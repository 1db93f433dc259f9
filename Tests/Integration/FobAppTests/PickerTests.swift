import FobAppModels
import FobLinux
import FobOTP
import FobSession
import FobTestSupport
import FobText
import FobVault
import Synchronization
import Testing

/// The picker's model on the vault of a ``TestApp``, with a desktop that only records what it is asked to do.
@MainActor private final class TestPicker {
    final class Desktop: Sendable {
        let events = Mutex<[String]>([])
        let refusesTyping = Mutex(false)
        /// Stands for the time during which the desktop asks for permission.
        let whileAsking = Mutex<@Sendable () async -> Void>({})

        func record(_ event: String) { events.withLock { $0.append(event) } }
    }

    let app: TestApp
    let desktop = Desktop()
    let model: PickerModel

    /// The picker starts locked, because there is no agent.
    init(_ accounts: [AccountDetails]) async throws {
        app = try await TestApp(accounts)
        let store = app.fixture.store
        let controller = VaultController(
            home: store.folder, clock: store.clock, platform: app, usesSystemBus: false
        ) {
            prompter, _ in Session(store: store, passphraseFile: nil, prompter: prompter)
        }
        model = PickerModel(controller: controller) { [desktop] action, _, _, _ in
            blockingWait(desktop.whileAsking.withLock(\.self))
            if action == .type, desktop.refusesTyping.withLock(\.self) { throw Failure("Not allowed.") }
            return {
                desktop.record("\(action) \($0)")
                return nil
            }
        } hideWindow: { [desktop] in
            desktop.record("hide")
        }
        await controller.refresh().value
    }

    var events: [String] { desktop.events.withLock(\.self) }

    var titles: [String] { (0..<model.itemCount).compactMap { model.row(at: $0)?.title } }

    func submit(_ passphrase: String = TestVault.passphrase) {
        model.password = passphrase
        model.submitPassword()
    }

    func unlock() async throws {
        submit()
        try await app.waitUntil { self.model.status.isEmpty }
    }

    func waitForDelivery() async throws { try await app.waitUntil { self.model.controller.phase == .ended } }

    func code(of issuer: String) throws -> String {
        try app.account(issuer).generator.code(at: app.fixture.store.clock.now)
    }
}

@MainActor struct PickerTests {
    /// The secret of RFC 4226, whose first code is 755224.
    private static func vpn() throws -> AccountDetails {
        try AccountDetails(
            issuer: "VPN", name: "me", generator: .hotp(secret: Secret("12345678901234567890".utf8)))
    }

    private static func accounts(_ issuers: String...) throws -> [AccountDetails] {
        try issuers.map {
            try AccountDetails(
                issuer: $0, name: "me", generator: .totp(secret: .random(), period: 999_999_999))
        }
    }

    @Test func keysTypedWhileTheVaultUnlocksAreNotLost() async throws {
        let picker = try await TestPicker(Self.accounts("Amazon", "Proton"))
        #expect(picker.model.passwordTitle == "Passphrase")
        picker.submit()
        #expect(picker.model.passwordTitle == nil)
        picker.model.query = "pro"
        picker.model.activate(.copy)
        try await picker.waitForDelivery()
        #expect(try picker.events == ["copy \(picker.code(of: "Proton"))"])
        #expect(picker.model.outcome == .delivered)
    }

    @Test func aWrongPassphraseDropsAnEarlyEnter() async throws {
        let picker = try await TestPicker(Self.accounts("Proton"))
        picker.submit("wrong")
        picker.model.activate(.copy)
        try await picker.app.waitUntil { picker.model.passwordTitle != nil }
        #expect(picker.model.errorMessage == "Wrong passphrase. Try again.")
        try await picker.unlock()
        #expect(picker.titles == ["Proton"])
        #expect(picker.model.outcome == nil)
    }

    @Test func theWindowStepsAsideBeforeTheCodeIsTyped() async throws {
        let picker = try await TestPicker([Self.vpn()])
        try await picker.unlock()
        picker.model.activate(.type)
        picker.model.activate(.type)
        try await picker.waitForDelivery()
        #expect(picker.events == ["hide", "type 755224"])
        #expect(try picker.app.account("VPN").generator.counter == 1)
    }

    @Test func aRefusalToTypeUsesNoCodeAndLeavesThePickerOpen() async throws {
        let picker = try await TestPicker([Self.vpn()])
        picker.desktop.refusesTyping.withLock { $0 = true }
        try await picker.unlock()
        picker.model.activate(.type)
        try await picker.app.waitUntil { picker.model.errorMessage == "Not allowed." }
        picker.model.activate(.copy)
        try await picker.waitForDelivery()
        #expect(picker.events == ["copy 755224"])
    }

    @Test(arguments: [true, false])
    func closingOrLockingWhileTheDesktopAsksUsesNoCode(isLocking: Bool) async throws {
        let picker = try await TestPicker([Self.vpn()])
        let model = picker.model
        let desktop = picker.desktop
        desktop.whileAsking.withLock {
            $0 = {
                if isLocking { await model.controller.lock().value } else { await model.cancel() }
                desktop.record("asked")
            }
        }
        try await picker.unlock()
        model.activate(.type)
        try await picker.app.waitUntil { !picker.events.isEmpty && !model.controller.isBusy }
        #expect(picker.events == ["asked"])
        #expect(try picker.app.account("VPN").generator.counter == 0)
    }

    @Test func theSelectionStopsAtTheEndsAndASearchResetsIt() async throws {
        let picker = try await TestPicker(Self.accounts("GitHub", "GitLab", "Wise"))
        try await picker.unlock()
        picker.model.moveSelection(by: 6)
        #expect(picker.model.selection == 2)
        picker.model.query = "git"
        #expect(picker.model.selection == 0)
        picker.model.moveSelection(by: 1)
        picker.model.activate(.copy)
        try await picker.waitForDelivery()
        #expect(try picker.events == ["copy \(picker.code(of: "GitLab"))"])
        #expect(try picker.app.fixture.vault.recentUse.place(of: picker.app.account("GitLab").ids) == 0)
    }

    @Test func theAccountsUsedLastComeFirst() async throws {
        let picker = try await TestPicker(Self.accounts("GitHub", "GitLab", "Wise"))
        try picker.app.fixture.vault.recordUse(of: picker.app.account("Wise").id)
        try await picker.unlock()
        #expect(picker.titles == ["Wise", "GitHub", "GitLab"])
    }

    @Test func lockingEmptiesTheListAndKeepsTheQuery() async throws {
        let picker = try await TestPicker(Self.accounts("GitHub", "Wise"))
        try await picker.unlock()
        picker.model.query = "wi"
        await picker.model.controller.lock().value
        #expect(picker.titles == [])
        try await picker.unlock()
        #expect(picker.titles == ["Wise"])
    }

    @Test func hiddenCodesStayHidden() async throws {
        let picker = try await TestPicker(Self.accounts("Wise"))
        try picker.app.fixture.vault.update { try $0.settings.set(.hideCodes, to: "on") }
        try await picker.unlock()
        #expect(picker.model.row(at: 0)?.code == "")
    }
}
