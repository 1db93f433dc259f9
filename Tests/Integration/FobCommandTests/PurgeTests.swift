import FobLinux
import FobTestSupport
import Testing

@testable import FobVault

struct PurgeTests {
    @Test func aPurgeFromElsewhereIsAnnouncedAndCanBeUndone() throws {
        let first = try User(with: User.steady, User.github)
        let second = try first.withSecondComputer()
        try first.purge("steady")
        try first.send(to: second)
        #expect(try second.fob("list").errors.contains("Purged on another computer: Steady (me)"))
        #expect(try second.listed() == ["GitHub"])
        #expect(
            try second.fob("restore", "steady", status: 3).errors.contains(
                "fob backups restore latest --purged"))
        try second.fob("backups", "restore", "latest", "--purged")
        try second.send(to: first)
        #expect(try first.fob("code", "steady").text == "755224")
    }

    @Test func whatIsHeldIsMergedIntoAnOlderCopyThatIsBroughtBackElsewhere() throws {
        let first = try User(with: User.vpn)
        let second = try first.withSecondComputer()
        let copy = "\(first.scratch.path)/copy.fob"
        try first.fob("backups", "save", copy)
        try second.fob("code", "vpn")
        try second.fob("edit", "vpn", "--note", "backup codes")
        try first.purge("vpn")
        try first.send(to: second)
        #expect(try second.listed().isEmpty)
        try first.fob("backups", "restore", copy, "--purged")
        try first.send(to: second)
        #expect(try second.fob("code", "vpn").text == "287082")
        #expect(try second.fob("show", "vpn").output.contains("backup codes"))

        try first.purge("vpn")
        try first.send(to: second)
        #expect(try second.fob("trash").errors.contains("computer: VPN (me). Until"), "it is held once")
        try second.fob("purge", "vpn", "--yes")
        #expect(try !second.fob("trash").errors.contains("VPN"))
    }

    @Test func anAccountThatCameBackByJoiningIsHeldWhenItIsPurgedElsewhere() throws {
        let first = try User(with: User.steady)
        let second = try User(with: User.github)
        let copy = "\(first.scratch.path)/copy.fob"
        try first.fob("backups", "save", copy)
        try second.fob("backups", "restore", copy)
        try second.purge("steady")
        try first.fob("sync", "setup", "\(first.syncFolder)")
        try second.fob("sync", "join", "\(first.syncFolder)")
        try first.purge("steady")
        #expect(try second.fob("list").errors.contains("Purged on another computer: Steady"))
    }

    @Test func joiningKeepsAnAccountWhicheverFileItOpens() throws {
        let first = try User(with: User.steady)
        _ = try first.withSecondComputer()
        _ = try first.withSecondComputer()
        let copy = "\(first.scratch.path)/copy.fob"
        let third = try User(with: User.github)
        try first.fob("backups", "save", copy)
        try third.fob("backups", "restore", copy)
        try first.purge("steady")
        try third.fob("sync", "join", "\(first.syncFolder)")
        #expect(try third.listed().sorted() == ["GitHub", "Steady"])
    }

    @Test func aPurgeByAnEarlierReleaseOnALinkedVaultIsHeld() throws {
        let user = try User(with: User.steady)
        let vault = try #require(
            try VaultStore(folder: user.home) { _ in }.unlock(passphrase: Passphrase(User.passphrase)))
        // Such a release keeps the records that it does not know, and never sees this home's backups.
        var records = try vault.records()
        try records.trash(records.account("Steady"), at: 1)
        _ = try records.purge([records.account("Steady")])
        try vault.store.write(records, with: vault.snapshot().keys)
        try user.changingPassphrase(to: "the second passphrase").fob(
            "backups", "restore", "latest", "--purged")
        #expect(try user.with(passphrase: "the second passphrase").listed() == ["Steady"])
    }

    @Test func aPurgeTypedHereIsFinal() throws {
        let user = try User(with: User.steady)
        try user.purge("steady")
        for backup in try (user.home / "backups").files() {
            try user.fob("backups", "restore", "\(backup)", "--purged")
        }
        #expect(try user.listed().isEmpty)
    }

    @Test func joiningKeepsAPasskeyThatTheOtherVaultOnceHadAndPurged() throws {
        let first = try User(with: User.github)
        let second = try User(with: User.github)
        let options = """
            {"rp": {"id": "example.com", "name": "x"}, "user": {"id": "dXNlcg", "name": "me", "displayName": "me"},
             "challenge": "AAAA", "pubKeyCredParams": [{"type": "public-key", "alg": -7}]}
            """
        try first.fob("passkey", "create", "--origin", "https://example.com", "--yes", input: options)
        let file = "\(first.scratch.path)/export.json"
        try first.fob("export", "--format", "cxf", "--output", file)
        try second.fob("import", file)
        try first.fob("passkey", "rm", "example.com", "--yes")
        try first.fob("purge", "--yes")
        try first.fob("sync", "setup", "\(first.syncFolder)")
        try second.fob("sync", "join", "\(first.syncFolder)")
        #expect(try second.fob("passkey", "list").output.contains("example.com"))
    }

    /// Rewriting every backup can take longer than a command waits for the folder, and would then never
    /// finish.
    @Test func aPurgeFromElsewhereRewritesNoBackup() throws {
        let first = try User(with: User.steady)
        let second = try first.withSecondComputer()
        let backups = try (second.home / "backups").files().map { ($0, try $0.bytes()) }
        try first.purge("steady")
        try first.fob("add", User.github)
        try first.send(to: second)
        #expect(try second.listed() == ["GitHub"])
        #expect(try backups.allSatisfy { try $0.bytes() == $1 })
    }

    @Test func aSlowDiskIsNotTakenForASlowSyncFolder() throws {
        let first = try User(with: User.steady)
        let second = try first.withSecondComputer()
        try first.fob("add", User.github)
        try first.send(to: second)
        let slow = [
            "strace", "-o", "/dev/null", "-e", "trace=rename", "-e", "inject=rename:delay_enter=4s:when=1",
        ]
        let outcome = try second.start(["list"], under: slow).wait()
        #expect(outcome.output.contains("GitHub"))
        #expect(outcome.errors == "")
    }
}
