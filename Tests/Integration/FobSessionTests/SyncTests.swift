import FobLinux
import FobMaintenance
import FobSession
import FobTestSupport
import FobText
import FobVault
import Testing

struct SyncTests {
    let scratch: ScratchFolder
    var laptop: Computer
    var desktop: Computer
    let recoveryCode: RecoveryCode

    init() throws {
        scratch = try ScratchFolder()
        let laptop = try Computer(scratch.path / "laptop")
        // A clock that is years behind must change nothing.
        let desktop = try Computer(scratch.path / "desktop", time: 1000)
        recoveryCode = try laptop.command { try $0.create().1 }
        try laptop.add("Shared")
        try laptop.command { try $0.setUpSync(in: laptop.folder) }
        try laptop.send(to: desktop)
        try desktop.command { try $0.joinSync(in: desktop.folder, passphrase: nil) }
        try desktop.send(to: laptop)
        self.laptop = laptop
        self.desktop = desktop
    }

    func exchange() throws {
        for _ in 1...2 {
            try laptop.send(to: desktop)
            try desktop.send(to: laptop)
        }
    }

    func opens(_ file: Path?, with passphrase: String) throws -> Bool {
        try VaultFile(path: #require(file)).header.dataKey(passphrase: Passphrase(passphrase)) != nil
    }

    @Test func offlineEditsAllSurviveAndThenTheFilesStopChanging() throws {
        try laptop.edit { records in
            _ = try records.edit(records.account("Shared"), at: 1) { $0.note = "note" }
            _ = try records.add([.totp("Both")], at: 1)
            try records.settings.set(#require(Setting.all.first), to: "7")
            records[RecordKind("later"), .only][text: "field"] = "value"
            records[RecordKind("token", flags: .local), .only][text: "field"] = "mine"
        }
        try desktop.edit { records in
            _ = try records.edit(records.account("Shared"), at: 1) { $0.tags = ["tag"] }
            _ = try records.add([.totp("Both"), .totp("Desktop")], at: 1)
        }
        try exchange()
        let records = try desktop.records()
        #expect(try laptop.issuers() == ["Both", "Desktop", "Shared"])
        #expect(try laptop.records().accounts.all == records.accounts.all)
        #expect(try records.account("Shared").note == "note")
        #expect(try records.account("Shared").tags == ["tag"])
        #expect(records.settings.clipboardTimeout == 7)
        #expect(records[RecordKind("later")].count == 1)
        #expect(records[RecordKind("token", flags: .local)].isEmpty)

        let files = try laptop.folder.files().map { try $0.bytes() }
        let backups = try laptop.store.backups.all()
        try exchange()
        #expect(try laptop.folder.files().map { try $0.bytes() } == files)
        #expect(try laptop.store.backups.all() == backups)
        #expect(try laptop.folderStatus().files.compactMap(\.lastSeen).sorted() == [1000, 1_700_000_000])
    }

    @Test func joiningKeepsOwnAccountsAndAdoptsTheFoldersUnlockMethods() throws {
        var other = try Computer(scratch.path / "other", passphrase: "its own")
        let ownCode = try other.command { try $0.create().1 }
        try other.add("Own")
        try laptop.send(to: other)
        let settingUp = thrownFailure { try other.command { try $0.setUpSync(in: other.folder) } }
        #expect(settingUp?.code == .syncFolderOfOtherVault)
        let joining = thrownFailure {
            try other.command { try $0.joinSync(in: other.folder, passphrase: nil) }
        }
        #expect(joining?.code == .wrongPassphrase)
        try other.command { try $0.joinSync(in: other.folder, passphrase: Passphrase("first")) }
        other.passphrase = "first"
        try other.send(to: laptop)
        #expect(try laptop.issuers() == ["Own", "Shared"])
        for path in try [other.store.path, laptop.store.path] + other.store.backups.all().map(\.path) {
            let header = try VaultFile(path: path).header
            #expect(header.dataKey(recoveryCode: recoveryCode) != nil)
            #expect(header.dataKey(recoveryCode: ownCode) == nil)
        }
    }

    @Test func badFilesRemoveNothingAndAreReported() throws {
        let name = try #require(try desktop.ownFile()).name
        let early = try (desktop.folder / name).bytes()
        try desktop.add("Later")
        try exchange()
        try desktop.add("In conflict")
        let latest = try (desktop.folder / name).bytes()
        try (laptop.folder / name).overwrite(early)
        try (laptop.folder / "\(name.dropLast(4)).sync-conflict-1.fob").overwrite(latest)
        try (laptop.folder / "\(RecordID.random()).fob").overwrite(Array(latest.prefix(900)))
        try (laptop.folder / "\(RecordID.random()).fob").overwrite(
            (repository / "Tests/Fixtures/format-1.fob").bytes())
        try (laptop.folder / "notes.txt").overwrite([1])
        #expect(try laptop.issuers() == ["In conflict", "Later", "Shared"])
        #expect(try laptop.abnormalFileStates() == ["conflict-copy", "foreign", "rolled-back", "unreadable"])
    }

    @Test func aLinkInThePlaceOfItsFileIsNotWrittenThrough() throws {
        let own = try #require(try laptop.ownFile())
        let linkTarget = try scratch.file("target", "mine")
        try own.remove()
        try output(of: "ln", "-s", "\(linkTarget)", "\(own)")
        try laptop.add("New")
        try exchange()
        #expect(try linkTarget.text() == "mine")
        #expect(try desktop.issuers() == ["New", "Shared"])
    }

    @Test func anUnmountedFolderGetsNothingUntilItIsBack() throws {
        try laptop.folder.move(to: scratch.path / "away")
        try laptop.folder.makeFolder()
        try laptop.add("Offline")
        #expect(try laptop.folder.children().isEmpty)
        #expect(thrownFailure { try laptop.command { try $0.syncNow() } }?.code == .syncFolderAbsent)
        try (scratch.path / "away").move(to: laptop.folder)
        try exchange()
        #expect(try desktop.issuers() == ["Offline", "Shared"])
    }

    @Test func aClonedDiskTakesANewIDAndKeepsBothSidesEdits() throws {
        let clone = try laptop.clone(at: scratch.path / "clone")
        try laptop.add("Original")
        try clone.add("Clone")
        try laptop.send(to: clone)
        #expect(try clone.issuers() == ["Clone", "Original", "Shared"])
        #expect(try clone.ownFile()?.name != laptop.ownFile()?.name)
    }

    @Test mutating func aNewPassphrasePausesTheOthersAndLosesNoEdit() throws {
        try laptop.changePassphrase(to: "second")
        try desktop.add("Before it knew")
        try exchange()
        let published = try #require(try desktop.ownFile()).bytes()
        try desktop.add("After it knew")
        #expect(try laptop.issuers() == ["Shared"])
        #expect(try laptop.abnormalFileStates() == ["old-passphrase"])

        // Deleting the file with the rotation notice does not make the desktop publish under the old key
        // again.
        let notice = desktop.folder / (try #require(try laptop.ownFile()).name)
        try notice.remove()
        try desktop.add("Later still")
        #expect(try #require(try desktop.ownFile()).bytes() == published)
        #expect(try desktop.folderStatus().isPaused)
        #expect(thrownFailure { try desktop.command { try $0.authenticateForNewKey() } }?.code == .syncPaused)
        #expect(thrownFailure { try desktop.changePassphrase(to: "first") }?.code == .passphraseReplaced)

        try laptop.send(to: desktop)
        desktop.passphrase = "second"
        try exchange()
        #expect(try laptop.issuers() == ["After it knew", "Before it knew", "Later still", "Shared"])
        #expect(try laptop.abnormalFileStates().isEmpty)
        #expect(try !opens(desktop.ownFile(), with: "first"))
        #expect(try !opens(desktop.store.path, with: "first"))
    }

    @Test mutating func anAttackerWithTheOldKeyAndPassphraseIsLockedOut() throws {
        var attacker = try desktop.clone(at: scratch.path / "attacker")
        let attackersCode = RecoveryCode()
        try laptop.changePassphrase(to: "second")
        try attacker.command {
            $0.adopt(
                try $0.unlock().replacingRecoveryCode(with: attackersCode, passphrase: Passphrase("first"))
            )
        }
        try attacker.add("Planted")
        let forged = try #require(try attacker.ownFile()).bytes()
        try laptop.send(to: desktop)
        for victim in [laptop, desktop] { try (victim.folder / "\(RecordID.random()).fob").overwrite(forged) }

        // The old passphrase opens the attacker's file, but typing it must not make the desktop join that
        // file.
        try desktop.add("Secret")
        #expect(try desktop.folderStatus().isPaused)
        #expect(try !desktop.issuers().contains("Planted"))
        desktop.passphrase = "second"
        try exchange()
        #expect(try laptop.issuers() == ["Secret", "Shared"])
        #expect(try laptop.abnormalFileStates() == ["other-passphrase"])
        #expect(
            try VaultFile(path: #require(try desktop.ownFile())).header.dataKey(recoveryCode: attackersCode)
                == nil)
        try desktop.send(to: attacker)
        attacker.passphrase = "first"
        #expect(try !attacker.issuers().contains("Secret"))
    }

    @Test func aNewRecoveryCodeReachesTheOthersWithTheSamePassphrase() throws {
        let code = RecoveryCode()
        try laptop.command {
            $0.adopt(
                try $0.unlock().replacingRecoveryCode(with: code, passphrase: Passphrase("first")))
        }
        try exchange()
        let header = try desktop.store.read(.header).header
        #expect(header.dataKey(recoveryCode: code) != nil)
        #expect(header.dataKey(recoveryCode: recoveryCode) == nil)
    }

    @Test mutating func resolvingAForkKeepsTheNewRecoveryCodeAndNotTheRevokedOne() throws {
        let code = RecoveryCode()
        try laptop.command {
            $0.adopt(
                try $0.unlock().replacingRecoveryCode(with: code, passphrase: Passphrase("first")))
        }
        try desktop.changePassphrase(to: "second")
        try exchange()
        try laptop.command { [laptop] in try $0.joinSync(in: laptop.folder, passphrase: Passphrase("second"))
        }
        laptop.passphrase = "second"
        try exchange()
        for header in try [laptop, desktop].map({ try $0.store.read(.header).header }) {
            #expect(header.dataKey(recoveryCode: code) != nil)
            #expect(header.dataKey(recoveryCode: recoveryCode) == nil)
        }
    }

    @Test func aComputerThatWasSetUpByMistakeCanStillJoin() throws {
        let other = try Computer(scratch.path / "other")
        try other.command { try $0.create() }
        try other.command { try $0.setUpSync(in: other.folder) }
        try laptop.send(to: other)
        try other.command { try $0.joinSync(in: other.folder, passphrase: nil) }
        #expect(try other.issuers() == ["Shared"])
        #expect(try other.abnormalFileStates().isEmpty)
    }

    @Test mutating func twoDevicesThatJoinEachOtherAtOnceStillConverge() throws {
        try laptop.changePassphrase(to: "laptop's")
        try desktop.changePassphrase(to: "desktop's")
        try exchange()
        try laptop.command { [laptop] in
            try $0.joinSync(in: laptop.folder, passphrase: Passphrase("desktop's"))
        }
        try desktop.command { [desktop] in
            try $0.joinSync(in: desktop.folder, passphrase: Passphrase("laptop's"))
        }
        laptop.passphrase = "desktop's"
        desktop.passphrase = "laptop's"
        try exchange()
        #expect(try laptop.folderStatus().isPaused != desktop.folderStatus().isPaused)
        if try laptop.folderStatus().isPaused {
            laptop.passphrase = desktop.passphrase
        } else {
            desktop.passphrase = laptop.passphrase
        }
        try desktop.add("Met")
        try exchange()
        #expect(try laptop.issuers() == ["Met", "Shared"])
        #expect(try laptop.abnormalFileStates().isEmpty)
    }

    @Test mutating func theFolderAndTheRecoveryCodeBringEverythingBack() throws {
        try laptop.add("Laptop")
        try desktop.add("Desktop")
        let replacement = try Computer(scratch.path / "replacement", passphrase: "new")
        try laptop.send(to: replacement)
        try desktop.send(to: replacement)
        try replacement.command { [recoveryCode] in
            try $0.recover(
                from: replacement.folder, code: { recoveryCode }, newPassphrase: { try Passphrase("new") })
        }
        #expect(try replacement.issuers() == ["Desktop", "Laptop", "Shared"])
        try replacement.send(to: desktop)
        desktop.passphrase = "new"
        #expect(try desktop.issuers() == ["Desktop", "Laptop", "Shared"])
    }
}
