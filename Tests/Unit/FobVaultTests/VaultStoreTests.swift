import FobLinux
import FobTestSupport
import FobText
import Foundation
import Testing

@testable import FobVault

struct VaultStoreTests {
    let test: TestVault

    init() throws { test = try TestVault([.totp("A")]) }

    var files: [VaultFile] {
        get throws {
            try ([test.store.path] + test.store.backups.all().map(\.path)).map { try VaultFile(path: $0) }
        }
    }

    @Test func aPassphraseOpensInAnyUnicodeForm() throws {
        _ = try test.vault.changingPassphrase(to: Passphrase("caf\u{E9} １"))
        #expect(try test.store.unlock(passphrase: Passphrase("cafe\u{301} 1")) != nil)
        #expect(try test.store.unlock(passphrase: Passphrase("cafe 1")) == nil)
    }

    @Test func aNewPassphraseChangesTheKeyOfEveryFileAndKeepsTheRecoveryCode() throws {
        let vault = try test.vault.changingPassphrase(to: Passphrase("new"))
        #expect(vault.key != test.vault.key)
        #expect(try files.count == 4)
        for file in try files {
            #expect(try file.header.dataKey(passphrase: Passphrase(TestVault.passphrase)) == nil)
            #expect(try file.header.dataKey(passphrase: Passphrase("new")) == vault.key)
            #expect(file.header.dataKey(recoveryCode: test.recoveryCode) == vault.key)
        }
        #expect(thrownFailure { try test.add([.totp("B")]) }?.code == .vaultKeyChanged)
    }

    @Test func aReplacedRecoveryCodeOpensNoFileAndNoRestoreRevivesIt() throws {
        let earlier = try test.vault.records()
        let code = RecoveryCode()
        let vault = try test.vault.replacingRecoveryCode(
            with: code, passphrase: Passphrase(TestVault.passphrase))
        try vault.update { $0.restore(from: earlier) }
        try vault.update { $0.merge(earlier) }
        for file in try files {
            #expect(file.header.dataKey(recoveryCode: test.recoveryCode) == nil)
            #expect(file.header.dataKey(recoveryCode: code) == vault.key)
        }
    }

    @Test func anInterruptedPassphraseChangeIsFinishedByTheNextWrite() throws {
        let backup = try #require(test.store.backups.newestIntact).path
        let old = try backup.bytes()
        let vault = try test.vault.changingPassphrase(to: Passphrase("new"))
        try backup.overwrite(old)
        _ = try vault.update { try $0.add([.totp("B")], at: 1) }
        #expect(try VaultFile(path: backup).records(key: vault.key).accounts.active.count == 1)
    }

    @Test func aRecoveryCodeForgivesSpellingButNotMistakes() throws {
        let text = test.recoveryCode.reveal()
        let sloppy = text.lowercased().replacing("0", with: "O").replacing("1", with: "l").replacing(
            "-", with: " ")
        #expect(try RecoveryCode(typed: sloppy).reveal() == text)
        let mistyped = "0000-0000-0000-0000-0000-0000-0000-0001"
        #expect(thrownFailure { try RecoveryCode(typed: mistyped) }?.code == .mistypedRecoveryCode)
        #expect(
            thrownFailure { try RecoveryCode(typed: String(text.dropLast(5))) }?.code
                == .malformedRecoveryCode)
    }

    @Test func purgingReachesTheBackups() throws {
        try test.vault.update { try $0.trash($0.account("A"), at: 2) }
        _ = try test.vault.update { $0.purge($0.accounts.trashed) }
        for file in try files { #expect(try file.records(key: test.vault.key).accounts.all.isEmpty) }
    }

    @Test func aBurstOfChangesCannotPushOutLastWeeksBackup() throws {
        let lastWeeks = try #require(test.store.backups.newestIntact)
        test.advanceClock(by: 7 * 86_400)
        for number in 1...120 {
            test.advanceClock(by: 300)
            try test.add([.totp("Site \(number)")])
        }
        let backups = try test.store.backups.all()
        #expect(backups.contains(lastWeeks))
        #expect(backups.count < 20)
    }

    @Test func theNewestBackupIsKeptAndFirstWhenTheClockGoesBack() throws {
        for number in 1...15 {
            test.advanceClock(by: -100_000)
            try test.add([.totp("Site \(number)")])
        }
        #expect(try files[1].records(key: test.vault.key).accounts.active.count == 16)
    }

    @Test func changesUnderWrongDatesDoNotThinTheBackups() throws {
        for number in 1...60 {
            test.advanceClock(by: 4 * 86_400)
            try test.add([.totp("Site \(number)")])
        }
        let count = try test.store.backups.all().count
        for number in 1...7 {
            test.advanceClock(by: 400 * 86_400)
            try test.add([.totp("Wrong \(number)")])
        }
        #expect(try test.store.backups.all().count >= count)
    }

    @Test func aPurgeFromElsewhereIsErasedFromEveryFileAfterThirtyDays() throws {
        try test.purgeElsewhere("A")
        func isAnywhere() throws -> Bool {
            test.vault.finishPendingWork()
            return try files.contains {
                let records = try $0.records(key: test.vault.key)
                return !records.heldRecords.isEmpty || !records.accounts.all.isEmpty
            }
        }
        #expect(try test.accounts().isEmpty)
        test.advanceClock(by: 30 * 86_400 - 1)
        #expect(try isAnywhere())
        #expect(try test.vault.records().heldRecords.map(\.label) == ["A (me)"])
        test.advanceClock(by: 1)
        #expect(try !isAnywhere())
    }

    @Test func aBrokenLinkSuggestsMountingItsDrive() throws {
        try test.store.path.remove()
        symlink("/nonexistent/vault", test.store.path.description)
        let error = try #require(throws: UnreadableVault.self) { try test.accounts() }
        #expect(!error.isReplaceable)
        #expect(error.description.contains("Mount its drive"))
    }

    @Test func rotationSparesAnotherVaultsBackup() throws {
        let other = try (repository / "Tests/Fixtures/format-1.fob").bytes()
        let foreign = try test.scratch.file("home/backups/20231114T221330Z-0.fob", bytes: other)
        for number in 1...15 { try test.add([.totp("Site \(number)")]) }
        #expect(!foreign.isAbsent)
    }

    @Test func aBackupThatCannotBeWrittenIsReportedAndTheChangeStands() throws {
        try test.store.backups.folder.removeTree()
        try test.store.backups.folder.overwrite([])
        try test.add([.totp("B")])
        #expect(try test.accounts().count == 2)
        #expect(test.warnings.count == 1)
    }

    @Test func aVaultThatWasRolledBackCatchesUpAtTheNextWrite() throws {
        let old = try test.store.path.bytes()
        try test.add([.totp("Late")])
        try test.store.path.overwrite(old)
        try test.add([.totp("B")])
        #expect(try test.accounts().map(\.issuer) == ["A", "Late", "B"])
        #expect(test.warnings.count == 1)
    }

    @Test func homesThatLinkToOneVaultShareItsLockAndRepairItInPlace() throws {
        let other = VaultStore(folder: test.scratch.path / "other") { _ in }
        try other.folder.makeFolder()
        symlink(test.store.path.description, other.path.description)
        let backup = try other.read(.whole)
        try test.store.path.flipByte(at: 600)
        _ = try other.reinstate(backup, key: test.vault.key)
        #expect(other.path.isLink)
        #expect(try test.accounts().count == 1)
        #expect((other.folder / "vault.lock").isAbsent)
    }

    @Test func anUpdateThatChangesNothingWritesNothing() throws {
        let before = try test.store.path.bytes()
        try test.add([.totp("A")])
        #expect(try test.store.path.bytes() == before)
    }

    @Test(arguments: ["empty", "missing", "folder", "dangling link"])
    func anUnreadableVaultIsNeverTreatedAsEmpty(state: String) throws {
        try test.add([.totp("B")])
        let path = test.store.path
        let backups = try test.store.backups.all()
        try backups[0].path.flipByte(at: -100)
        try path.remove()
        if state == "empty" { try path.overwrite([]) }
        if state == "folder" { try path.makeFolder() }
        if state == "dangling link" { symlink("/nonexistent/vault", path.description) }
        let before = path.status

        let name = backups[1].name
        let remedy: VaultRemedy =
            state == "dangling link" ? .removeLinkAndRestore(backupName: name) : .restoreBackup(name: name)
        let failures = [
            thrownFailure { try test.store.create(passphrase: Passphrase("x")) },
            thrownFailure { try test.add([.totp("C")]) },
        ]
        for failure in failures {
            #expect(failure?.code == .unreadableVault)
            #expect(failure?.message.remedies.last as? VaultRemedy == remedy)
        }
        #expect(path.status == before)
    }

    @Test func reinstatingKeepsTheDamagedFileAndSalvagesItsAccounts() throws {
        let backup = try test.store.read(.whole)
        try test.add([.totp("Newer")])
        try test.store.path.flipByte(at: -100)
        let damaged = try test.store.path.bytes()
        _ = try test.store.reinstate(backup, key: test.vault.key)
        #expect(try test.accounts().map(\.issuer) == ["A", "Newer"])
        #expect(try test.store.damagedVaults.map { try $0.bytes() } == [damaged])
        #expect(thrownFailure { try test.store.reinstate(backup, key: test.vault.key) }?.code == .vaultExists)
    }
}
