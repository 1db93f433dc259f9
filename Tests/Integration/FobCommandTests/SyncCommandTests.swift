import FobLinux
import FobTestSupport
import Foundation
import Testing

struct SyncCommandTests {
    let first: User
    let second: User
    let folder: Path

    init() throws {
        first = try User(with: User.steady)
        second = try User(with: User.vpn)
        folder = first.scratch.path / "sync"
    }

    func pair() throws {
        try first.fob("sync", "setup", "\(folder)")
        #expect(
            try second.fob("sync", "join", "\(folder)").errors.contains("Only its recovery code, issued"))
    }

    @Test func afterSetUpItIsAutomaticAndTheFolderRevealsNoName() throws {
        try first.fob("sync", status: 1)
        try second.fob("sync", "join", "\(folder)", status: 1)
        try pair()
        #expect(try first.fob("code", "vpn").text == "755224")
        #expect(try second.fob("code", "vpn").text == "287082")
        let status: [String: Any] = try first.fob("sync", "status", "--json").json()
        let devices = try #require(status["devices"] as? [[String: Any]])
        #expect(devices.map { $0["name"] as? String } == [ThisProcess.hostName, ThisProcess.hostName])
        #expect(devices.count { $0["this_device"] as? Bool == true } == 1)
        #expect(try folder.files().count == 2)
        for file in try folder.files() {
            #expect(try !"\(file.name) \(file.text())".contains(/(?i)steady|account|device/))
        }

        try second.fob("sync", "stop")
        try second.fob("rm", "steady")
        #expect(try first.listed().sorted() == ["Steady", "VPN"])
    }

    @Test func anUnlockedVaultDoesNotJoinAStrangersFolder() throws {
        try first.fob("sync", "setup", "\(folder)")
        try second.fob("unlock")
        try second.typing.fob(
            "sync", "join", "\(folder)", "--passphrase-file", "\(first.scratch.path)/passphrase", status: 4)
        #expect(try first.listed() == ["Steady"])
    }

    @Test func theAgentWatchesTheFolder() throws {
        try pair()
        try second.fob("unlock")
        try first.fob("add", User.github)
        try eventually("the new account") { try second.typing.listed().contains("GitHub") }
    }

    @Test func aDamagedOrMissingFolderNeverStopsACode() throws {
        try pair()
        for file in try folder.files() { try file.flipByte(at: -30) }
        #expect(try first.fob("code", "steady").text == "755224")
        #expect(try first.fob("sync", status: 5).errors.contains("is damaged"))
        #expect(try first.fob("sync", "status").output.contains("unreadable"))
        try folder.removeTree()
        #expect(try first.fob("code", "steady").errors.isEmpty)
        #expect(try first.fob("add", User.github).errors.contains("Not synced yet"))
        #expect(try first.fob("doctor").output.contains("Mount it"))
        #expect(folder.isAbsent)
    }

    @Test func aFolderThatHangsDoesNotBlockACode() throws {
        try pair()
        let hanging =
            User.strace + [
                "-f", "-o", "/dev/null", "-P", "\(folder)", "-e", "inject=openat:delay_enter=600s",
            ]
        let code = try first.start(["code", "steady"], under: hanging)
        try eventually("the code") { code.output == "755224\n" }
        #expect(code.errors.contains("slow to answer"))
    }

    @Test func theOthersAskForANewPassphraseOnce() throws {
        try pair()
        try second.fob("unlock")
        let advice = try first.fob("passwd", input: "a new passphrase").errors
        #expect(advice.contains("If one was stolen, run 'fob slots add' too"))
        try eventually("the pause") {
            try second.typing.fob("code", "steady").errors.contains("Sync is paused")
        }
        try second.typing.fob("add", User.github)
        try second.typing.fob("sync", status: 4)

        let terminal = try Tmux(second.typing)
        try terminal.enter(#"echo "[$(fob code steady) $(fob code steady)]""#)
        try terminal.answer("Passphrase (Enter to skip):", with: "a new passphrase")
        try terminal.expect("[755224 755224]")
        #expect(try first.with(passphrase: "a new passphrase").listed().contains("GitHub"))
    }

    @Test func theFolderAndTheRecoveryCodeOutliveTheDisk() throws {
        try pair()
        let replacement = try User().with(passphrase: "brand new one")
        try replacement.fob("recover", "--from", "\(folder)", input: first.recoveryCode)
        #expect(try replacement.listed().sorted() == ["Steady", "VPN"])
        #expect(try replacement.fob("sync", "status").output.contains("this computer"))
    }

    @Test func syncthingCarriesEditsBothWays() throws {
        let folders = [folder, second.scratch.path / "sync"]
        try first.fob("sync", "setup", "\(folder)")
        let syncthing = try ChildProcess(
            [
                "unshare", "--map-root-user", "--net", peer("syncthing_pair.py"),
                "\(first.scratch.path)/syncthing",
            ] + folders.map(\.description))
        try eventually("the first file: \(syncthing.errors)", within: 150) {
            try second.start(["sync", "join", "\(folders[1])"]).wait().status == 0
        }
        for user in [first, second] { try user.fob("unlock") }
        try first.typing.fob("edit", "steady", "--name", "renamed")
        try second.typing.fob("add", User.github)
        for user in [first, second] {
            try eventually("both edits", within: 150) {
                try user.typing.listed("name").sorted() == ["me", "me", "renamed"]
            }
        }
        #expect(try !folders.flatMap { try $0.files() }.contains { $0.name.contains("conflict") })
        withExtendedLifetime(syncthing) {}
    }

    @Test func aFailedDiskIsRecoveredFromTheWholeFolderAndAWrongFolderIsNamed() throws {
        try first.fob("sync", "setup", "\(folder)")
        let stale = try folder.files()[0]
        try second.fob("sync", "join", "\(folder)")
        let new = try User()
        #expect(try new.fob("list", status: 1).errors.contains("fob recover --from DIR"))
        for command in [["sync", "join"], ["recover", "--from"]] {
            #expect(
                try new.start(command + ["\(folder.parent)"]).wait().errors.contains(
                    "Did you mean \(folder)?"))
        }
        #expect(
            try new.fob("recover", "--from", "\(stale)", input: first.recoveryCode).errors.contains(
                "does not sync yet"))
        #expect(try new.listed().sorted() == ["Steady", "VPN"])

        try stale.flipByte(at: -30)
        try User().fob("recover", "--from", "\(stale)", input: first.recoveryCode, status: 1)
        let errors = try User().fob("recover", "--from", "\(folder)", input: first.recoveryCode).errors
        #expect(errors.contains("\(stale) is damaged"))
        #expect(errors.contains("Each other one"))
    }
}
