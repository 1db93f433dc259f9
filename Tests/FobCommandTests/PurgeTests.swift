import FobSupport
import FobTestSupport
import FobVault
import Testing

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

    @Test func aPurgeTypedHereIsFinal() throws {
        let user = try User(with: User.steady)
        try user.purge("steady")
        for backup in try (user.home / "backups").files() {
            try user.fob("backups", "restore", "\(backup)", "--purged")
        }
        #expect(try user.listed().isEmpty)
    }

    @Test func joiningKeepsAPasskeyThatTheOtherVaultOnceHadAndPurged() throws {
        let (first, second) = (try User(with: User.github), try User(with: User.github))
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

    /// Rewriting every backup took longer than a command waits for the folder, and started over each time.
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
