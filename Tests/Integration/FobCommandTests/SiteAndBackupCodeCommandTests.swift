import FobLinux
import FobTestSupport
import Foundation
import Testing

struct SiteAndBackupCodeCommandTests {
    let user: User
    let codes = "Recovery codes\n\naaaa-1111\nbbbb-2222\ncccc-3333\n"

    init() throws { user = try User(with: User.github) }

    private func sites(_ query: String) throws -> [String]? {
        try user.fob("show", query, "--json").json(as: [String: Any].self)["sites"] as? [String]
    }

    @Test func sitesAreAddedShownAndRemoved() throws {
        try user.fob("add", User.vpn, "--site", "ssh://bastion")
        #expect(try sites("vpn") == ["ssh://bastion"])
        #expect(try sites("github") == [])
        try user.fob(
            "edit", "github", "--site", "GitHub.com", "--site", "https://git.example/login?token=abc")
        #expect(try sites("github") == ["https://git.example/login", "github.com"])
        #expect(try user.fob("show", "github").output.contains("github.com"))
        try user.fob("edit", "github", "--site", "not a site", status: 2)
        try user.fob("edit", "github", "--no-site", "other.example", status: 1)
        try user.fob("edit", "github", "--no-site", "git.example")
        try user.fob("extension", "forget", "https://gist.github.com")
        #expect(try sites("github") == [])
        try user.fob("edit", "github", "--all", "--yes", "--site", "git.example")
        #expect(try sites("github") == ["git.example"])
    }

    @Test func aCodeThatIsUsedOnOneComputerIsStruckOffOnTheOther() throws {
        let added = try user.fob("backup-codes", "add", "github", input: codes)
        #expect(
            added.text
                == "Found 3 backup codes of 8 characters, and skipped 1 other line. GitHub (me) has 3 of 3 left."
        )
        let second = try user.withSecondComputer()
        #expect(try user.fob("backup-codes", "use", "github").text == "aaaa-1111")
        try user.send(to: second)
        let used: [String: Any] = try second.fob("backup-codes", "use", "github", "--json").json()
        #expect(used["code"] as? String == "bbbb-2222")
        #expect(used["remaining"] as? Int == 1)
        try second.fob("backup-codes", "undo", "github")
        #expect(
            try second.fob("backup-codes", "list", "github").text
                == "1.  aaaa-1111 (used)\n2.  bbbb-2222\n3.  cccc-3333")
        #expect(try second.fob("backup-codes").text == "2 of 3 left  GitHub (me)")
        try second.fob("backup-codes", "rm", "github", status: 1)
        try second.fob("backup-codes", "rm", "github", "--yes")
        try second.fob("backup-codes", "use", "github", status: 1)
    }

    @Test func aCodeIsStruckOffOnlyIfThereIsAClipboardToCopyItTo() throws {
        try user.fob("backup-codes", "add", "github", input: codes)
        try user.fob("backup-codes", "use", "github", "--copy", status: 1)
        let desktop = try Desktop(.x11)
        try user.with(desktop.environment).fob("backup-codes", "use", "github", "--copy")
        #expect(try desktop.paste() == "aaaa-1111")
    }

    @Test func codesMoveOutOfANote() throws {
        try user.fob("backup-codes", "add", "github", "--from-note", status: 1)
        try user.fob("edit", "github", "--note", codes)
        try user.fob("backup-codes", "add", "github", "--from-note")
        #expect(try !user.fob("show", "github").output.contains("aaaa-1111"))
        #expect(try user.fob("backup-codes", "use", "github").text == "aaaa-1111")
    }

    @Test func onlyThePassphraseRevealsACode() throws {
        try user.fob("backup-codes", "add", "github", input: codes)
        try user.fob("unlock")
        defer { _ = try? user.fob("lock") }
        let passerBy = user.typing
        try passerBy.fob("backup-codes", "use", "github", status: 4)
        try passerBy.fob("backup-codes", "list", "github", status: 4)
        for command in [
            ["show", "github"], ["show", "github", "--json"], ["list", "--json"], ["backup-codes", "--json"],
        ] {
            let result = try passerBy.start(command).wait()
            #expect(result.output.contains("GitHub"))
            #expect(!result.output.contains("aaaa-1111"))
        }
        #expect(try user.fob("export", "--format", "json").output.contains("aaaa-1111"))
        #expect(
            try user.fob("export", "--format", "uris").errors.contains("does not include your backup codes"))
    }

    @Test func aCodeIsNotShownUnlessItsUseIsSaved() throws {
        try user.fob("backup-codes", "add", "github", input: codes)
        let failed = try user.fob(["backup-codes", "use", "github"], injecting: "fsync:error=EIO:when=1")
        #expect(failed.output == "")
        #expect(try user.fob("backup-codes", "use", "github").text == "aaaa-1111")
    }

    @Test func addingAtATerminalOffersToStoreTheCodes() throws {
        let terminal = try Tmux(user.typing)
        try terminal.enter("fob add")
        try terminal.answer("Link or setup key:", with: User.steady)
        try terminal.answer("Passphrase:", with: User.passphrase)
        try terminal.answer("store them now? [y/N]", with: "y")
        try terminal.answer("Paste the backup codes:", with: codes.trimmingCharacters(in: .newlines))
        try terminal.expect("Steady (me) has 3 of 3 left.")
        #expect(!terminal.screen.contains("aaaa"))
    }

    @Test func aPlainListOfLinksGetsAReminderToDeleteIt() throws {
        let display =
            "&codeDisplay=%7B%22pinned%22%3Afalse%2C%22trashed%22%3Afalse%2C%22tags%22%3A%5B%22work%22%5D%7D"
        let file = try user.scratch.file("ente-auth-codes.txt", User.steady + display + "\n")
        #expect(try user.fob("import", "\(file)").errors.contains("Delete it once you have tried a code."))
    }
}
