import FobLinux
import FobTestSupport
import FobVault
import Testing

/// Key changes combined with an older vault, another computer's key change, or a recovery.
struct KeyChangeTests {
    @Test func recoveringTakesNoPurgeFromALaptopThatWasLockedOut() throws {
        let first = try User(with: User.steady)
        let laptop = try first.withSecondComputer()
        let owner = try first.changingPassphrase(to: "the owner's new one")
        try laptop.purge("steady")
        try laptop.changingPassphrase(to: "the attacker's own").send(to: owner)
        let errors = try owner.fob("recover", "--from", "\(owner.syncFolder)", input: first.recoveryCode)
            .errors
        #expect(errors.contains("ignored edits and purges"))
        #expect(try owner.fob("code", "steady").text == "755224")
    }

    @Test(arguments: [["passwd"], ["slots", "add"]])
    func aLinkedVaultThatLosesToOneWithANewerKeyCatchesUp(change: [String]) throws {
        let here = try User(with: User.vpn)
        let there = try User()
        let shared = here.scratch.path / "dotfiles.fob"
        try here.vault.move(to: shared)
        try output(of: "ln", "-s", "\(shared)", "\(here.vault)")
        _ = try there.scratch.file("home/vault.fob", bytes: shared.bytes())
        try here.fob("add", User.github)
        #expect(try here.fob("code", "vpn").text == "755224")

        #expect(try there.start(change, input: User.passphrase).wait().status == 0)
        try shared.overwrite(there.vault.bytes())
        #expect(try here.fob("code", "vpn").text == "287082")
        #expect(try here.listed().sorted() == ["GitHub", "VPN"])
    }

    @Test func aVaultPutBackFromBeforeANewRecoveryCodeCatchesUp() throws {
        let user = try User(with: User.vpn)
        let before = try user.vault.bytes()
        try user.fob("slots", "add")
        try user.fob("add", User.github)
        try user.fob("code", "vpn")
        try user.vault.overwrite(before)
        let next = try user.fob("code", "vpn")
        #expect(next.text == "287082")
        #expect(next.errors.contains("older than its backups"))
        #expect(try user.listed().sorted() == ["GitHub", "VPN"])
        try User().fob("recover", "--from", "\(user.vault)", input: user.recoveryCode, status: 4)
    }

    @Test(arguments: [["list"], ["backups", "restore", "latest"], ["recover"]])
    func aVaultPutBackFromBeforeANewPassphraseCatchesUp(command: [String]) throws {
        let old = try User(with: User.vpn)
        let before = try old.vault.bytes()
        let user = try old.changingPassphrase(to: "the second passphrase")
        try user.fob("add", User.github)
        try user.fob("code", "vpn")
        try user.vault.overwrite(before)
        #expect(try old.fob("code", "vpn", status: 4).errors.contains("out of date"))
        try old.fob("backups", "save", "\(old.scratch.path)/copy.fob", status: 4)
        #expect(try !old.fob("doctor", status: 1).output.contains(/ok +recovery|vault alone/))

        #expect(try user.start(command, input: old.recoveryCode).wait().status == 0)
        #expect(try user.listed().sorted() == ["GitHub", "VPN"])
        #expect(try user.fob("code", "vpn").text == "287082")
    }

    @Test func aNewRecoveryCodeOutlastsTwoChangesOfPassphraseElsewhere() throws {
        let first = try User(with: User.steady)
        let second = try first.withSecondComputer().changingPassphrase(to: "the second passphrase")
        let code = try first.fob("slots", "add").text
        try second.send(to: first)
        let file = try first.scratch.file("theirs", "the second passphrase")
        try first.fob("sync", "join", "\(first.syncFolder)", "--passphrase-file", "\(file)")
        let third = try second.changingPassphrase(to: "the third passphrase")
        try third.send(to: first)
        try first.with(passphrase: "the third passphrase").send(to: third)
        try third.fob("sync")
        try third.fob("recover", "--check", input: code)
        try third.fob("recover", "--check", input: first.recoveryCode, status: 4)
    }

    @Test func aCodeThatIsRevokedForSafetyIsNamedAndAnotherIsIssued() throws {
        let first = try User(with: User.steady)
        let second = try first.withSecondComputer()
        let attacker = try first.withSecondComputer()
        let owner = try first.changingPassphrase(to: "the owner's new one")
        let stolen = try attacker.fob("slots", "add").text
        try attacker.send(to: second)
        try second.fob("sync")

        try owner.send(to: second)
        let file = try second.scratch.file("theirs", "the owner's new one")
        let joined = try second.fob("sync", "join", "\(second.syncFolder)", "--passphrase-file", "\(file)")
        #expect(joined.errors.contains("no longer opens the vault"))
        let issued = try #require(joined.output.firstMatch(of: /([0-9A-Z]{4}-){7}[0-9A-Z]{4}/)).output.0
        try second.fob("recover", "--check", input: String(issued))
        try second.fob("recover", "--check", input: stolen, status: 4)
    }

    @Test func aReplacedCodeThatAnUnawareComputerRecoversWithDoesNotReturn() throws {
        let first = try User(with: User.steady)
        let second = try first.withSecondComputer()
        let third = try first.withSecondComputer()
        let code = try first.fob("slots", "add").text
        try third.changingPassphrase(to: "the third's own").send(to: second)
        let recovered = try second.with(passphrase: "set by recovering")
        try recovered.fob("recover", "--from", "\(second.syncFolder)", input: first.recoveryCode)
        try recovered.send(to: first)
        let file = try first.scratch.file("theirs", "set by recovering")
        try first.fob("sync", "join", "\(first.syncFolder)", "--passphrase-file", "\(file)")
        try first.fob("recover", "--check", input: code)
        try first.fob("recover", "--check", input: first.recoveryCode, status: 4)
    }

    @Test func recoveringOnAPausedComputerDoesNotForkTheVault() throws {
        let first = try User(with: User.steady)
        let second = try first.withSecondComputer()
        let changed = try first.changingPassphrase(to: "soon forgotten")
        try changed.fob("add", User.github)
        try changed.send(to: second)
        let recovered = try second.with(passphrase: "set by recovering")
        try recovered.fob("recover", input: first.recoveryCode)
        #expect(try recovered.listed().sorted() == ["GitHub", "Steady"])
        try recovered.send(to: first)
        try first.with(passphrase: "set by recovering").fob("sync")
    }

    @Test func checkingARecoveryCodeChangesNothing() throws {
        let user = try User(with: User.github)
        let before = try user.home.files().map { try $0.bytes() }
        #expect(
            try user.typing.fob("recover", "--check", input: user.recoveryCode).output.contains("1 account"))
        try user.typing.fob("recover", "--check", input: RecoveryCode().reveal(), status: 4)
        #expect(try user.home.files().map { try $0.bytes() } == before)
    }

    @Test func aRecoveryCodeIsTriedOnTheFilesThatAreNamed() throws {
        let user = try User(with: User.github)
        let stranger = try User(with: User.steady)
        let copy = "\(user.scratch.path)/copy.fob"
        try user.fob("backups", "save", copy)
        let code = try user.fob("slots", "add").text
        try user.fob("recover", "--check", "--from", copy, input: code, status: 4)
        try user.fob("recover", "--check", "--from", copy, input: user.recoveryCode)
        try stranger.fob("sync", "setup", "\(stranger.syncFolder)")
        #expect(
            try user.fob("recover", "--from", "\(stranger.syncFolder)", input: code, status: 4).errors
                .contains("another vault"))
    }

    @Test func tryingAnOlderCodeFirstSpoilsNothingForTheNewer() throws {
        let first = try User(with: User.steady)
        _ = try first.withSecondComputer()
        let code = try first.fob("slots", "add").text
        try first.fob("add", User.github)
        let replacement = try User()
        let folder = "\(first.syncFolder)"
        #expect(
            try replacement.fob("recover", "--from", folder, input: first.recoveryCode).errors.contains(
                "move \(replacement.home) elsewhere"))
        #expect(try first.syncFolder.files().count == 2)
        try replacement.home.move(to: replacement.scratch.path / "away")
        try replacement.fob("recover", "--from", folder, input: code)
        #expect(try replacement.listed().sorted() == ["GitHub", "Steady"])
    }

    @Test func aComputerThatLeftSyncWhilePausedCanHaveANewRecoveryCode() throws {
        let first = try User(with: User.steady)
        let second = try first.withSecondComputer()
        try first.changingPassphrase(to: "the second passphrase").send(to: second)
        try second.fob("slots", "add", status: 4)
        try second.fob("sync", "stop")
        try second.fob("recover", "--check", input: second.fob("slots", "add").text)
    }

    @Test func importingALostComputersFileRecoversItsNote() throws {
        let first = try User(with: User.steady)
        let lost = try first.withSecondComputer()
        try lost.fob("edit", "steady", "--note", "-", input: "backup codes 1111 2222")
        let owner = try first.changingPassphrase(to: "the second passphrase")
        let file = try lost.send(to: owner)
        #expect(try owner.fob("doctor").output.contains("run 'fob import' on the file, then delete it"))
        try owner.fob("import", "\(file)")
        #expect(try owner.fob("show", "steady").output.contains("1111 2222"))
        #expect(try owner.fob("doctor").output.contains("If that computer is gone, delete the file"))
    }
}
