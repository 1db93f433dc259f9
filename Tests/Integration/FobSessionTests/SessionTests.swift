import FobLinux
import FobMaintenance
import FobOTP
import FobPrompts
import FobSession
import FobTestSupport
import FobText
import FobVault
import Testing

struct SessionTests {
    let test: TestVault
    let passphrase = TestVault.passphrase

    init() throws { test = try TestVault([.totp("A")]) }

    func session(answering answers: String..., in store: VaultStore? = nil) -> Session {
        Session(store: store ?? test.store, passphraseFile: nil, prompter: ScriptedPrompter(answers))
    }

    var emptyStore: VaultStore {
        VaultStore(folder: test.scratch.path / "empty", cost: .least) { _ in }
    }

    @Test func aDesktopsIDIsNeverTakenForAKey() {
        let id = Secret(":0  unix:path=/run/user/1000/bus".utf8)
        #expect(AgentMessage(.announceDesktop, key: id).offeredKey == nil)
        #expect(AgentMessage(.forecast, key: id).offeredKey != nil)
    }

    @Test func aLockSuspendsTheKeyringEvenIfTheAgentCannotBeStopped() throws {
        let agent = AgentClient(home: test.store.folder, access: .full)
        // A folder with something in it cannot be removed as a socket is.
        try (agent.socket / "obstacle").makeFolder()
        try (test.store.folder / "device.json").overwrite(Array(#"{"keyring": "on"}"#.utf8))
        let session = Session(store: test.store, passphraseFile: nil, prompter: nil, agent: agent)
        #expect(throws: SystemError.self) { try session.lock() }
        #expect(session.device.isKeyringSuspended)
    }

    @Test func aSessionAsksUntilThePassphraseIsRightAndThenNoMore() throws {
        let session = session(answering: "one", "two", passphrase)
        #expect(try session.unlock().key == test.vault.key)
        // No answers are left, so another question would throw.
        #expect(try session.unlock().key == test.vault.key)
    }

    @Test func threeWrongPassphrasesFail() {
        let session = session(answering: "1", "2", "3", passphrase)
        #expect(thrownFailure { try session.unlock() }?.code == .wrongPassphrase)
    }

    @Test func aNewPassphraseMustBeTypedTheSameTwice() throws {
        #expect(try session(answering: "a", "b", "c", "c").newPassphrase() == Passphrase("c"))
        let message = try #require(errorMessage { try session(answering: "").newPassphrase() })
        #expect(message.contains("cannot be empty"))
    }

    @Test func aCopyFromBeforeAChangeOfPassphraseRestoresWithTheNewOne() throws {
        let copy = test.scratch.path / "copy.fob"
        try test.vault.saveCopy(to: copy)
        try test.vault.update { try $0.trash($0.account("A"), at: 2) }
        _ = try test.vault.changingPassphrase(to: Passphrase("new"))
        #expect(try session(answering: "new").restore(from: copy).returnedCount == 1)
    }

    @Test func anotherVaultsCopyBringsAccountsButNoUnlockMethod() throws {
        let other = try TestVault([.totp("B")])
        _ = try other.vault.changingPassphrase(to: Passphrase("other"))
        #expect(try session(answering: passphrase, "other").restore(from: other.store.path).accountCount == 2)
        #expect(try test.store.read(.header).header.dataKey(recoveryCode: other.recoveryCode) == nil)
    }

    @Test func restoringAnOldBackupOverADamagedVaultLosesNoNewerAccount() throws {
        let old = try #require(test.store.backups.newestIntact)
        try test.add([.totp("Newer")])
        try test.store.path.overwrite([0])
        #expect(try session(answering: passphrase).restore(from: old.path).accountCount == 2)
    }

    func recover(in store: VaultStore, from source: Path?, code: RecoveryCode? = nil) throws -> [String] {
        _ = try session(in: store).recover(
            from: source, code: { code ?? test.recoveryCode }, newPassphrase: { try Passphrase("new") })
        return try #require(try store.unlock(passphrase: Passphrase("new"))).records().accounts.active.map(
            \.issuer)
    }

    @Test func recoversFromTheBackupsWhenTheVaultIsGone() throws {
        try test.store.path.remove()
        #expect(try recover(in: test.store, from: nil) == ["A"])
    }

    @Test func recoversEverythingInAFolderIntoAnEmptyHome() throws {
        try test.vault.saveCopy(to: test.store.folder / "a copy under a retired key")
        let vault = try test.vault.changingPassphrase(to: Passphrase("forgotten"))
        _ = try vault.update { try $0.add([.totp("B")], at: 2) }
        try test.store.path.flipByte(at: 500)
        #expect(try recover(in: emptyStore, from: test.store.folder) == ["A", "B"])
    }

    @Test func aRevokedCodeAndAnOldCopyDoNotHideNewerBackups() throws {
        let copy = test.scratch.path / "copy"
        try test.vault.saveCopy(to: copy)
        _ = try test.vault.replacingRecoveryCode(with: RecoveryCode(), passphrase: Passphrase(passphrase))
        try test.store.path.flipByte(at: 600)
        #expect(thrownFailure { try recover(in: test.store, from: copy) }?.code == .recoveryCodeReplaced)
    }

    @Test func recoveryNeverOverwritesAnotherVault() throws {
        let other = try TestVault([.totp("B")])
        let overOtherVault = thrownFailure { try recover(in: other.store, from: test.store.path) }
        #expect(overOtherVault?.code == .recoveryCodeOfOtherVault)
        let withWrongCode = thrownFailure {
            try recover(in: emptyStore, from: test.store.path, code: RecoveryCode())
        }
        #expect(withWrongCode?.code == .wrongRecoveryCode)
        #expect(try other.accounts().map(\.issuer) == ["B"])
        #expect(emptyStore.isNew)
    }

    @Test func theDoctorFindsADamagedBackupWithoutThePassphrase() throws {
        let session = Session(store: test.store, passphraseFile: nil, prompter: nil)
        #expect(try !session.vaultDiagnostics().contains { $0.status == .problem })
        try test.store.backups.all()[1].path.flipByte(at: -20)
        #expect(try session.vaultDiagnostics().filter { $0.status == .problem }.map(\.check) == ["backups"])
    }

    @Test func homeFollowsTheEnvironment() throws {
        func data(_ variables: [String: String]) throws -> String {
            try DataDirectory(Environment { variables[$0] }).data.description
        }
        #expect(try data(["HOME": "/h", "XDG_DATA_HOME": "/x", "FOB_HOME": "/f"]) == "/f")
        #expect(try data(["HOME": "/h", "XDG_DATA_HOME": "/x", "FOB_HOME": ""]) == "/x/fob")
        #expect(try data(["HOME": "/h", "XDG_DATA_HOME": "relative"]) == "/h/.local/share/fob")
    }
}
