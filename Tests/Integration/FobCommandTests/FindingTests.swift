import FobLinux
import FobTestSupport
import Foundation
import Testing

/// Finding and organizing accounts among sixty.
struct FindingTests {
    let user: User

    init() throws {
        user = try User(with: User.steady)
        try user.fob("import", "\(sixtyAccountsFile)")
    }

    func field(_ name: String, of arguments: String...) throws -> [String] {
        try textual(user.start(arguments + ["--json"]).wait().json()).map { $0[name] ?? "" }
    }

    @Test func theListRanksOnlyOnRequest() throws {
        #expect(try field("issuer", of: "list", "wi", "--sort", "match").first == "Wise")
        #expect(try field("issuer", of: "ls", "aws", "--sort", "match").count == 3)
        #expect(try user.fob("list", "aws", status: 3).errors.contains("Add --sort match"))
        #expect(try user.fob("list", "zzz", status: 3).errors.contains("Leave out the query"))
        try user.fob("list", "--sort", "best", status: 2)
    }

    @Test func aPrintedCodeCountsAsUse() throws {
        try user.fob("get", "revolut")
        #expect(try field("issuer", of: "list", "#finance", "--sort", "recent").first == "Revolut")
        #expect(try field("issuer", of: "list", "#finance", "--sort", "name").first == "Coinbase")
        try user.fob("config", "sort", "recent")
        #expect(try field("issuer", of: "list", "#finance").first == "Revolut")
        #expect(try field("issuer", of: "list", "#finance", "--sort", "manual").first == "Wise")
    }

    @Test func aScriptNeverGetsAGuess() throws {
        for query in ["pro", "aws", "protn"] { #expect(try user.fob("code", query, status: 3).output == "") }
        #expect(try user.fob("code", "protn", status: 3).errors.contains("Did you mean Proton"))
        #expect(try user.fob("steady", status: 2).output == "")
    }

    @Test func aPersonAtAShellNeedsNoCommand() throws {
        let terminal = try Tmux(user.typing)
        try terminal.enter("fob steady")
        try terminal.answer("Passphrase:", with: User.passphrase)
        try terminal.expect("755224")
        try terminal.enter(#"clear; sh -c 'fob steady; echo "[$?]"; fob code staedy; echo "[$?]"'"#)
        try terminal.expect("[2]")
        try terminal.expect("[3]")
        #expect(!terminal.screen.contains("755224"))
        try terminal.enter("clear; fob staedy")
        try terminal.expect("Did you mean this one?")
        try terminal.press("Enter")
        try terminal.expect("755224")
        try terminal.enter(#"clear; fob slack; echo "[$?]"; fob lokc; fob lock"#)
        try terminal.expect("[0]")
        try terminal.expect("Did you mean 'fob lock'?")
    }

    @Test func everyMatchChangesAfterOneConfirmation() throws {
        #expect(try user.fob("rm", "#games", "--all", status: 1).errors.contains("Move 6 accounts"))
        try user.fob("edit", "#games", "--all", "--yes", "--digits", "8", status: 2)
        try user.fob("edit", "#games", "--all", "--yes", "--untag", "work", status: 1)
        try user.fob("edit", "#games", "--all", "--yes", "--tag", "fun", "--untag", "social")
        #expect(try field("issuer", of: "list", "#fun").count == 6)
        try user.fob("list", "#fun", "#social", status: 3)
        try user.fob("rm", "aws", "--all", "--yes", status: 3)
        try user.fob("rm", "", "--all", "--yes", status: 2)
        #expect(try field("trashed_at", of: "rm", "#fun", "--all", "--yes").count == 6)
        #expect(try user.listed().count == 55)
        try user.fob("restore", "#fun", "--all", "--yes")
        #expect(try user.listed().count == 61)
    }

    @Test func tagsAreListedRenamedAndRemoved() throws {
        #expect(try field("name", of: "tags").count == 9)
        try user.fob("tags", "rename", "games", "shopping")
        try user.fob("tags", "rm", "#work")
        try user.fob("tags", "rm", "work", status: 3)
        #expect(try user.fob("tags").output.contains("shopping  10 accounts"))
        #expect(try field("name", of: "tags").count == 7)
    }

    @Test func editingKeepsTheSpellingOfATag() throws {
        let names = try field("name", of: "tags")
        try user.fob("edit", "#games", "--all", "--yes", "--tag", "WORK")
        try user.fob("edit", "steady", "--tag", "#work")
        #expect(try field("name", of: "tags") == names)
        try user.fob("edit", "steady", "--untag", "#work")
        try user.fob("list", "steady", "#work", status: 3)
    }

    @Test func completingATagNeverAsksForThePassphrase() throws {
        #expect(try user.fob("complete-tags").output.hasPrefix("cloud\ndev\n"))
        #expect(try user.typing.fob("complete-tags").output == "")
        try user.fob("unlock")
        #expect(try user.typing.fob("complete-tags").output.hasPrefix("cloud\ndev\n"))
        try user.fob("lock")
        #expect(try user.typing.fob("complete-tags").output == "")
    }

    @Test(arguments: [
        ("bash", "bash --norc", "source completions"),
        ("zsh", "zsh -f", "autoload compinit; compinit -uD; source completions"),
        ("fish", "fish --no-config", "source completions"),
    ])
    func aShellCompletesTagsAsText(name: String, shell: String, setUp: String) throws {
        _ = try user.scratch.file("completions", user.fob("completions", name).output)
        try user.fob("edit", "steady", "--tag", "odd $(echo ran)")
        let terminal = try Tmux(user, shell: shell)
        try terminal.enter("\(setUp); printf 'lo%s\\n' aded")
        try terminal.expect("loaded")
        try terminal.enter("fob tags rm od\t")
        try terminal.expect("Removed #odd $(echo ran) from 1 account")
    }

    @Test func anExportCanHoldOnlyWhatIsNew() throws {
        func newIssuers() throws -> [String] { try field("issuer", of: "export", "--new") }
        try user.fob("export", "#work", "--format", "json")
        try user.fob("export", "--format", "uris")
        #expect(try newIssuers().count == 61 - field("id", of: "list", "#work").count)
        #expect(try newIssuers() == [])
        try user.fob("export", "--new", "--format", "uris", status: 3)
        try user.fob("add", User.vpn)
        try user.fob(
            "export", "--format", "json", "--output", "\(user.scratch.path)/no/such/folder", status: 1)
        #expect(try newIssuers() == ["VPN"])
    }
}
