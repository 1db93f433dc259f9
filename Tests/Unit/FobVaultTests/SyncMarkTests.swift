import FobLinux
import FobOTP
import FobTestSupport
import Testing

@testable import FobVault

struct SyncMarkTests {
    let test: TestVault
    let folder: SyncFolder
    let other: Vault

    init() throws {
        test = try TestVault([.hotp("Token")])
        folder = SyncFolder(test.scratch.path / "sync")
        try folder.path.makeFolder()
        _ = try test.vault.sync(with: folder, as: "here", isSettingUp: true)
        let home = VaultStore(folder: test.scratch.path / "other", cost: .least) { _ in }
        other = try #require(
            try home.create(joining: folder.copies(), passphrase: Passphrase(TestVault.passphrase)))
        _ = try other.sync(with: folder, as: "other")
        try settle()
    }

    func syncs() throws -> Bool { try test.vault.syncIfNeeded(with: folder, as: "here") != nil }

    func settle() throws {
        for _ in 1...2 { _ = try syncs() }
        try #require(try !syncs())
    }

    func ownFile() throws -> Path {
        try #require(test.vault.status(of: folder).files.first { $0.isThisDevice }).vaultCopy.path
    }

    func spendCounter(of vault: Vault) throws -> UInt64 {
        var store = vault.store
        store.syncFolder = { [folder] in folder }
        return try Vault(store: store, key: vault.key).update(spendsCounter: true) {
            try $0.spendCode(of: $0.account("Token")).counter
        }
    }

    @Test func aChangeOnEitherSideIsSynced() throws {
        try test.add([.totp("Here")])
        #expect(try syncs())
        #expect(try !syncs(), "publishing leaves nothing to do")
        try other.update { _ = try $0.add([.totp("There")], at: 1) }
        _ = try other.sync(with: folder, as: "other")
        #expect(try other.records().accounts.active.count == 3)
        #expect(try syncs())
        #expect(try test.accounts().count == 3)
    }

    @Test func aCounterThatWasSpentElsewhereIsNotSpentAgain() throws {
        #expect(try spendCounter(of: other) == 0)
        _ = try other.sync(with: folder, as: "other")
        #expect(try spendCounter(of: test.vault) == 1)
    }

    @Test func aCounterUnderARetiredKeyCountsAlthoughSyncSkipsItsFile() throws {
        #expect(try spendCounter(of: other) == 0)
        let rekeyed = try test.vault.changingPassphrase(to: Passphrase("another one"))
        _ = try other.sync(with: folder, as: "other")
        for _ in 1...3 { _ = try rekeyed.syncIfNeeded(with: folder, as: "here") }
        #expect(try rekeyed.syncIfNeeded(with: folder, as: "here") == nil)
        #expect(try spendCounter(of: rekeyed) == 1)
    }

    @Test func aMergeThatAPowerCutUndidIsMadeAgain() throws {
        var store = test.store
        // A file that a power cut brings back has the status that it had.
        store.fileVersion = { _ in "" }
        let vault = Vault(store: store, key: test.vault.key)
        #expect(try spendCounter(of: other) == 0)
        _ = try other.sync(with: folder, as: "other")
        let vaultBytes = try store.path.bytes()
        let backups = try store.backups.all()
        _ = try vault.syncIfNeeded(with: folder, as: "here")
        try store.path.overwrite(vaultBytes)
        for backup in try store.backups.all() where !backups.contains(backup) { try backup.path.remove() }
        #expect(try spendCounter(of: vault) == 1)
    }

    @Test func aDamagedOrMissingOwnFileIsPublishedAgain() throws {
        let file = try ownFile()
        try file.overwrite(file.bytes().dropLast())
        try settle()
        #expect(try VaultFile(path: file).records(key: test.vault.key).accounts.active.count == 1)
        try file.remove()
        #expect(try syncs())
        #expect(!file.isAbsent)
    }

    @Test func aFileThatCannotBeReadIsTriedAgain() throws {
        try (folder.path / "partial.fob").overwrite([1])
        for _ in 1...3 { #expect(try syncs()) }
    }

    @Test func theHeartbeatIsStillPublished() throws {
        let before = try ownFile().bytes()
        test.advanceClock(by: 86_399)
        #expect(try !syncs())
        test.advanceClock(by: 1)
        #expect(try syncs())
        #expect(try ownFile().bytes() != before)
    }

    @Test func aDamagedMarkCostsOnlyASync() throws {
        let good = try test.store.syncLock.bytes()
        for bytes in [[], Array(good.dropLast()), [good[0] ^ 1] + good.dropFirst()] {
            try test.store.syncLock.overwrite(bytes)
            #expect(try syncs())
            #expect(try !syncs())
        }
    }
}
