import FobLinux
import FobOTP
import FobTestSupport
import FobVault
import Foundation
import Testing

struct DurabilityTests {
    @Test func twentyProcessesAddingAtOnceLoseNothing() throws {
        let user = try User()
        let names = "ABCDEFGHIJKLMNOPQRST".map(String.init)
        let outcomes = try names.map {
            try user.start(["add", "--yes", "otpauth://totp/\($0):me?secret=\($0)AAAAAAA"], under: ["nice"])
        }.map { try $0.wait() }
        #expect(outcomes.map(\.status) == names.map { _ in 0 })
        #expect(outcomes.count { $0.errors.contains("recovery code") } == 1)
        #expect(try user.listed().sorted() == names)
    }

    @Test func concurrentProcessesNeverShareAnHOTPCode() throws {
        let user = try User(with: User.vpn)
        let codes = try (0..<10).map { _ in try user.start(["code", "vpn"], under: ["nice"]) }.map {
            try $0.wait().text
        }
        #expect(
            try codes.sorted()
                == output(of: "oathtool", "-b", "-w9", User.secret).components(separatedBy: "\n").sorted())
    }

    /// Runs `body` with a wrapper that injects `fault` into the first system call of a kind that changes the
    /// disk, then into the second, and so on until the command finishes without a fault. Returns the number
    /// of faults.
    func atEveryStep(_ fault: String, of user: User, _ body: (_ wrapper: [String]) throws -> Void) throws
        -> Int
    {
        let trace = user.scratch.path / "trace"
        var faultCount = 0
        for call in ["write", "fchmod", "fsync", "/^rename"] {
            for callNumber in 1...100 {
                try body([
                    "strace", "-o", "\(trace)", "-e", "trace=\(call)", "-e",
                    "inject=\(call):\(fault):when=\(callNumber)",
                ])
                guard try trace.text().contains(/INJECTED|killed by SIGKILL/) else { break }
                faultCount += 1
            }
        }
        return faultCount
    }

    @Test(arguments: ["signal=KILL", "error=EIO"])
    func aFaultAtAnyStepOfAWriteLeavesTheOldOrTheNewVault(fault: String) throws {
        let user = try User(with: User.vpn)
        let vault = try #require(
            try VaultStore(folder: user.home) { _ in }.unlock(passphrase: Passphrase(User.passphrase)))
        var counter: UInt64 = 0
        var changes: Set<UInt64> = []
        let faultCount = try atEveryStep(fault, of: user) { wrapper in
            let outcome = try user.start(["code", "vpn"], under: wrapper).wait()
            let stored = try #require(vault.records().account("VPN").generator.counter)
            #expect(
                outcome.output.isEmpty || stored == counter + 1,
                "a code shows only once its counter is on disk")
            #expect(try vault.store.backups.all().allSatisfy { $0.problem == nil })
            changes.insert(stored - counter)
            counter = stored
        }
        #expect(faultCount >= 10)
        #expect(changes == [0, 1])
        #expect(try !user.home.files().contains { $0.name.hasPrefix(".") }, "temporary files are removed")
    }

    @Test func aKillAtAnyStepOfAPassphraseChangeLeavesOneThatOpens() throws {
        let user = try User(with: User.github)
        let original = try user.home.files().map { ($0, try $0.bytes()) }
        let store = VaultStore(folder: user.home) { _ in }
        let code = try RecoveryCode(typed: user.recoveryCode)
        let faultCount = try atEveryStep("signal=KILL", of: user) { wrapper in
            for file in try user.home.files() { try file.remove() }
            for (file, bytes) in original { try file.overwrite(bytes) }
            _ = try user.start(["passwd"], input: "second", under: wrapper).wait()
            let vault = try #require(
                try store.unlock(passphrase: Passphrase("second"))
                    ?? store.unlock(passphrase: Passphrase(User.passphrase)))
            #expect(try vault.records().accounts.active.count == 1)
            #expect(try store.read(.header).header.dataKey(recoveryCode: code) == vault.key)
            vault.finishPendingWork()
            let backupKeys = try store.backups.all().map { try VaultFile(path: $0.path).header.keyID }
            #expect(backupKeys.allSatisfy { $0 == vault.key.id }, "the next unlock finishes the change")
        }
        #expect(faultCount >= 20)
    }

    @Test(arguments: ["signal=KILL", "error=ENOSPC"])
    func aPurgeHappensWholeOrNotAtAll(fault: String) throws {
        let user = try User(with: User.steady)
        try user.fob("rm", "steady")
        let original = try user.home.files().map { ($0, try $0.bytes()) }
        let store = VaultStore(folder: user.home) { _ in }
        var outcomes: Set<Bool> = []
        _ = try atEveryStep(fault, of: user) { wrapper in
            for file in try user.home.files() { try file.remove() }
            for (file, bytes) in original { try file.overwrite(bytes) }
            _ = try user.start(["purge", "--yes"], under: wrapper).wait()
            let isInTrash = try user.fob("trash").output.contains("Steady")
            outcomes.insert(isInTrash)
            if isInTrash {
                try user.fob("restore", "steady")
                #expect(try user.listed() == ["Steady"])
                return
            }
            let key = try #require(try store.unlock(passphrase: Passphrase(User.passphrase))).key
            for backup in try store.backups.all() {
                #expect(try VaultFile(path: backup.path).records(key: key).accounts.all.isEmpty)
            }
        }
        #expect(outcomes == [true, false])
    }

    @Test(arguments: [["slots", "add"], ["passwd"]])
    func aChangeThatTheDiskDidNotConfirmIsStillReportedAsSaved(command: [String]) throws {
        let user = try User(with: User.github)
        let before = try VaultFile(path: user.vault).header.keyID
        let outcome = try user.fob(
            command, input: "the second passphrase", injecting: "fsync:error=EIO:when=2")
        #expect(try VaultFile(path: user.vault).header.keyID != before)
        #expect(outcome.status == 0)
        #expect(outcome.errors.contains("The change is saved"))
    }

    @Test(arguments: ["write", "fsync"], ["INT", "KILL"])
    func anInterruptedExportLeavesNoFile(call: String, signal: String) throws {
        let user = try User(with: User.github)
        let folder = user.scratch.path / "stick"
        try folder.makeFolder()
        _ = try user.fob(
            ["export", "--format", "uris", "--output", "\(folder)/codes.txt"],
            injecting: "\(call):signal=\(signal):when=1")
        #expect(try folder.children().map(\.name).allSatisfy { $0 == "codes.txt" })
    }

    @Test func runningOutOfMemoryIsReportedAndChangesNothing() throws {
        let user = try User(with: User.github)
        let links = (0..<8000).map { "otpauth://totp/Site\($0):me?secret=\(User.secret)&period=\(30 + $0)" }
        try user.fob("import", "\(user.scratch.file("links.txt", links.joined(separator: "\n")))")
        let before = try user.vault.bytes()
        let outcome = try user.start(
            ["edit", "github", "--name", "new"], under: ["prlimit", "--data=24000000"]
        ).wait()
        #expect(outcome.status == 1)
        #expect(outcome.errors.contains("memory"))
        #expect(try user.vault.bytes() == before)
    }

    @Test func lockingSucceedsOnAHomeThatCannotBeWritten() throws {
        let user = try User(with: User.github)
        let script = #"mount --bind -o ro "$FOB_HOME" "$FOB_HOME" || exit 9; "$0" lock"#
        #expect(
            try user.start([], under: ["unshare", "--map-root-user", "--mount", "sh", "-c", script]).wait()
                .status == 0)
    }

    @Test func aFullDiskLeavesTheOldVaultAndShowsNoHOTPCode() throws {
        let user = try User(with: User.vpn)
        let script = """
            mkdir "$TMPDIR/small" && mount -t tmpfs -o size=64k none "$TMPDIR/small" && cp -a "$FOB_HOME" "$TMPDIR/small" || exit 9
            export FOB_HOME="$TMPDIR/small/home"
            cat /dev/zero >"$TMPDIR/small/filler" 2>/dev/null
            "$0" add '\(User.github)'; echo "add $?"
            "$0" code vpn; echo "code $?"
            cmp "$FOB_HOME/vault.fob" "$TMPDIR/home/vault.fob" && rm "$TMPDIR/small/filler" && "$0" code vpn
            """
        let outcome = try user.start(
            [], under: ["unshare", "--map-root-user", "--mount", "sh", "-c", script]
        ).wait()
        #expect(outcome.output == "add 1\ncode 1\n755224\n", "\(outcome.errors)")
        #expect(outcome.errors.contains("no space left on device. Free some space"))
    }
}
