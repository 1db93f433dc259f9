import FobLinux
import FobTestSupport
import Testing

/// Sync folders that are mounted late, hang or cannot be written, and what Fob says about them.
struct SyncProblemTests {
    @Test func anHOTPCounterIsCaughtUpFromTheFolderThoughTheAgentHasNotLooked() throws {
        let first = try User(with: User.vpn)
        let second = try first.withSecondComputer()
        let agent = try second.startAgent()
        // The agent is left watching a folder that is no longer there, as it is after a mount.
        try second.fob("unlock")
        try second.syncFolder.move(to: second.scratch.path / "unmounted")
        try second.typing.fob("list")
        #expect(try first.fob("code", "vpn").text == "755224")
        try second.syncFolder.makeFolder()
        try first.send(to: second)
        #expect(try second.typing.fob("code", "vpn").text == "287082")
        withExtendedLifetime(agent) {}
    }

    @Test(arguments: [["code", "vpn"], ["edit", "vpn", "--name", "new"], ["doctor"]])
    func aCommandWaitsOnlyOnceForAFolderThatHangs(command: [String]) throws {
        let user = try User(with: User.vpn)
        try user.fob("sync", "setup", "\(user.syncFolder)")
        let trace = user.scratch.path / "trace"
        let hanging =
            User.strace + [
                "-f", "-o", "\(trace)", "-P", "\(user.syncFolder)", "-e", "trace=openat", "-e",
                "inject=openat:delay_enter=600s",
            ]
        let child = try user.start(command, under: hanging)
        try eventually("the result") {
            (child.output + child.errors).contains(/755224|VPN \(new\)|is intact/)
        }
        #expect((child.output + child.errors).contains("slow to answer"))
        #expect(try trace.text().matches(of: /openat\(/).count == 1)
    }

    @Test func aVaultThatIsALinkIntoTheFolderIsNoConflictCopy() throws {
        let user = try User(with: User.steady)
        try user.syncFolder.makeFolder()
        try user.vault.move(to: user.syncFolder / "vault.fob")
        try output(of: "ln", "-s", "\(user.syncFolder)/vault.fob", "\(user.vault)")
        try user.fob("backups", "save", "\(user.syncFolder)/saved.fob")
        try user.fob("sync", "setup", "\(user.syncFolder)")
        try user.fob("sync")
        let before = try user.vault.bytes()
        #expect(try !(user.fob("sync").errors + user.fob("doctor").output).contains("delete"))
        #expect(try user.vault.bytes() == before, "the agent would answer each write with another")
    }

    @Test func doctorAndStatusSayWhenAnAccountIsInTheVaultAlone() throws {
        let user = try User(with: User.steady)
        try user.fob("sync", "setup", "\(user.syncFolder)")
        let script = """
            for folder in "$TMPDIR/sync" "$FOB_HOME/backups"; do mount --bind -o ro "$folder" "$folder" || exit 9; done
            "$0" add '\(User.github)'; "$0" doctor; echo "doctor $?"; "$0" sync status --json
            """
        let report = try user.start([], under: ["unshare", "--map-root-user", "--mount", "sh", "-c", script])
            .wait().output
        #expect(report.matches(of: /in the vault alone/).count == 2)
        #expect(report.matches(of: /not in the sync folder/).count == 2)
        #expect(!report.contains(/ok +(sync|backups)|doctor 0/))

        // Once the folders can be written, any command brings them up to date.
        try user.fob("list")
        #expect(try user.fob("doctor").output.matches(of: /ok +(sync|backups)/).count == 2)
    }

    @Test func doctorAndStatusSayWhenTheAccountsAreOnOneDisk() throws {
        let user = try User(with: User.steady)
        #expect(try user.fob("doctor").output.contains("only on this disk"))
        #expect(try user.fob("sync", "status", status: 1).errors.contains("only on this disk"))
        _ = try user.withSecondComputer()
        #expect(try !user.fob("doctor").output.contains("only on this disk"))
    }

    @Test func aDamagedDeviceFileDoesNotEndSync() throws {
        let first = try User(with: User.vpn)
        let second = try first.withSecondComputer()
        try first.fob("code", "vpn")
        try first.send(to: second)
        try (second.home / "device.json").overwrite([0, 0, 0])
        let next = try second.fob("code", "vpn")
        #expect(next.text == "287082")
        #expect(next.errors.contains("device.json"))
    }

    @Test func syncThatWasStoppedDoesNotStartByItself() throws {
        let user = try User(with: User.steady)
        try user.fob("sync", "setup", "\(user.syncFolder)")
        try user.fob("sync", "stop")
        try (user.home / "device.json").remove()
        try user.fob("sync", status: 1)
        // This is how release 0.1.0 stops.
        try user.fob("sync", "setup", "\(user.syncFolder)")
        try (user.home / "device.json").overwrite(Array("{}".utf8))
        try user.fob("sync", status: 1)
    }

    @Test func aForkIsNotReportedAsUpToDate() throws {
        let first = try User(with: User.steady)
        let second = try first.withSecondComputer().changingPassphrase(to: "the second's own")
        let changed = try first.changingPassphrase(to: "the first's own")
        try second.send(to: first)
        let outcome = try changed.fob("sync", status: 5)
        #expect(!(outcome.output + outcome.errors).contains("Up to date"))
    }

    @Test func twoLongNotesThatWereMergedStopNoOtherEdit() throws {
        let first = try User(with: User.steady)
        let second = try first.withSecondComputer()
        try first.fob("edit", "steady", "--note", "-", input: String(repeating: "a", count: 40_000))
        try second.fob("edit", "steady", "--note", "-", input: String(repeating: "b", count: 40_000))
        try second.send(to: first)
        try first.fob("edit", "steady", "--tag", "long")
        #expect(try first.exported()[0]["note"]?.count ?? 0 > 80_000)
    }
}
