import FobSupport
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

    @Test func processesAtOnceNeverShareAnHOTPCode() throws {
        let user = try User(with: User.vpn)
        let codes = try (0..<10).map { _ in try user.start(["code", "vpn"], under: ["nice"]) }.map {
            try $0.wait().text
        }
        #expect(
            try codes.sorted()
                == output(of: "oathtool", "-b", "-w9", User.secret).components(separatedBy: "\n").sorted())
    }

    /// Runs `body` with a wrapper that tampers with the first, then the second… call of each kind that
    /// changes the disk, until the command gets through untouched. Returns how often it was hit.
    func atEveryStep(_ fault: String, of user: User, _ body: (_ wrapper: [String]) throws -> Void) throws
        -> Int
    {
        let trace = user.scratch.path / "trace"
        var hits = 0
        for call in ["write", "fchmod", "fsync", "/^rename"] {
            for turn in 1...100 {
                try body([
                    "strace", "-o", "\(trace)", "-e", "trace=\(call)", "-e",
                    "inject=\(call):\(fault):when=\(turn)",
                ])
                guard try trace.text().contains(/INJECTED|killed by SIGKILL/) else { break }
                hits += 1
            }
        }
        return hits
    }

    @Test(arguments: ["signal=KILL", "error=EIO"])
    func aFaultAtAnyStepOfAWriteLeavesTheOldOrTheNewVault(fault: String) throws {
        let user = try User(with: User.vpn)
        let vault = try #require(
            try VaultStore(folder: user.home) { _ in }.unlock(passphrase: Passphrase(User.passphrase)))
        var (counter, changes): (UInt64, Set<UInt64>) = (0, [])
        let hits = try atEveryStep(fault, of: user) { wrapper in
            let outcome = try user.start(["code", "vpn"], under: wrapper).wait()
            let stored = try #require(vault.records().account("VPN").generator.counter)
            #expect(
                outcome.output.isEmpty || stored == counter + 1,
                "a code shows only once its counter is on disk")
            #expect(try vault.store.backups.all().allSatisfy { $0.problem == nil })
            changes.insert(stored - counter)
            counter = stored
        }
        #expect(hits >= 10 && changes == [0, 1])
        #expect(try !user.home.files().contains { $0.name.hasPrefix(".") }, "drafts are cleared away")
    }

    @Test func aKillAtAnyStepOfAPassphraseChangeLeavesOneThatOpens() throws {
        let user = try User(with: User.github)
        let original = try user.home.files().map { ($0, try $0.bytes()) }
        let store = VaultStore(folder: user.home) { _ in }
        let code = try RecoveryCode(typed: user.recoveryCode)
        let hits = try atEveryStep("signal=KILL", of: user) { wrapper in
            for file in try user.home.files() { try file.remove() }
            for (file, bytes) in original { try file.overwrite(bytes) }
            _ = try user.start(["passwd"], input: "second", under: wrapper).wait()
            let vault = try #require(
                try store.unlock(passphrase: Passphrase("second"))
                    ?? store.unlock(passphrase: Passphrase(User.passphrase)))
            #expect(try vault.records().accounts.active.count == 1)
            #expect(try store.read(.header).header.dataKey(recoveryCode: code) == vault.key)
        }
        #expect(hits >= 20)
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
