import FobLinux
import FobSession
import FobTestSupport
import FobVault
import Testing

struct LockSettingTests {
    private let fixture: TestVault
    private let session: Session

    init() throws {
        fixture = try TestVault()
        session = Session(store: fixture.store, passphraseFile: nil, prompter: nil)
        session.adopt(fixture.vault)
    }

    private func storeOnDevice(_ json: String) throws {
        try (fixture.store.folder / DeviceState.fileName).replace(with: Array(json.utf8))
    }

    @Test func theSyncedIdleTimeHoldsUntilThisComputerHasItsOwn() throws {
        #expect(try session.value(of: .idleTimeout) == "900")
        try fixture.vault.update { try $0.settings.set(.idleTimeout, to: "1h") }
        #expect(try session.value(of: .idleTimeout) == "3600")

        try session.set(.idleTimeout, to: "1m")
        #expect(try session.value(of: .idleTimeout) == "60")
        #expect(try fixture.vault.settings()[.idleTimeout] == "3600")

        try session.set(.idleTimeout, to: nil)
        #expect(try session.value(of: .idleTimeout) == "3600")
    }

    @Test(arguments: ["on", "off"])
    func switchingTheAgentLeavesLockWithScreenAlone(value: String) throws {
        try storeOnDevice(#"{"agent": "\#(value)"}"#)
        #expect(try session.value(of: .lockWithScreen) == value)
        for agent in ["off", "on", "off", nil] {
            try session.set(.agent, to: agent)
            #expect(try session.value(of: .lockWithScreen) == value)
        }
        try session.set(.agent, to: "off")
        try session.set(.lockWithScreen, to: nil)
        #expect(try session.value(of: .lockWithScreen) == "on")
    }

    @Test func withTheKeyringLockWithScreenReadsAsOff() throws {
        try storeOnDevice(#"{"keyring": "on"}"#)
        try session.set(.lockWithScreen, to: "on")
        #expect(try session.value(of: .lockWithScreen) == "off")
        #expect(fixture.warnings.contains { $0.contains("no effect") })

        try session.set(.keyring, to: "off")
        #expect(try session.value(of: .lockWithScreen) == "on")
    }
}
