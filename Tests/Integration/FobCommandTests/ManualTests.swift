import FobTestSupport
import Foundation
import Testing

struct ManualTests {
    let user: User

    init() throws { user = try User() }

    @Test(arguments: [
        (["cdoe"], "Did you mean 'fob code'?"), (["delete", "x"], "Did you mean 'fob rm'?"),
        (["conf"], "Did you mean 'fob config'?"),
        (["backups", "restor"], "Did you mean 'fob backups restore'?"),
        (["code", "x", "--cpy"], "Did you mean --copy?"),
        (["config", "srot"], "Did you mean sort?"), (["github"], "Run 'fob help'"),
        (["code"], "Missing argument: QUERY. Usage: fob code QUERY"),
        (["verify", "x"], "Missing argument: CODE."),
        (["backups", "restore"], "Missing argument: NAME | FILE."),
        (["kinds", "on"], "Missing argument: KIND. Usage: fob kinds on KIND..."),
        (["lock", "x"], "Too many arguments. Usage: fob lock"),
        (["JBSWY3DPEHPK3PXP"], "There is no such command."),
        (["list", "--JBSWY3DPEHPK3PXP"], "'fob list' has no such option."),
        (["list", "--json=1"], "--json takes no value."),
        (["list", "--at", "1", "--at=2"], "--at was given twice."),
        (["code", "x", "--at"], "--at needs a value"), (["help", "lsit"], "Did you mean 'fob list'?"),
    ])
    func aMistakeGetsASuggestion(arguments: [String], advice: String) throws {
        let outcome = try user.start(arguments).wait()
        #expect(outcome.status == 2, "\(outcome.errors)")
        #expect(outcome.errors.contains(advice), "\(outcome.errors)")
    }

    @Test func plainHelpFitsOneScreenAndPointsToTheRest() throws {
        let help = try user.fob("--help").output
        let lines = help.split(separator: "\n", omittingEmptySubsequences: false)
        #expect(lines.count <= 24 && lines.allSatisfy { $0.count <= 80 })
        #expect(lines.count { $0.hasPrefix("  fob") } == 12)
        #expect(help.contains("fob code") && help.contains("Run 'fob help' for all the commands"))
    }

    @Test func eachSettingHasItsOwnEntryInTheHelpAndTheManPage() throws {
        let help = try user.fob("help", "config").output
        let manPage = try user.fob("manual").output.replacing("\\-", with: "-")
        for name in ["clipboard-timeout", "sort", "close-after-copying"] {
            #expect(help.contains("\n  \(name)  "))
            #expect(manPage.contains(".TP\n\\fB\\&\(name)\\fR"))
        }
        #expect(help.contains("(default: manual)"))
    }

    @Test func theManPageHasEveryCommandAndOptionOfTheHelp() throws {
        let rendered = try run(
            ["man", "--warnings", "--local-file", "-"], environment: ["MANWIDTH": "200"],
            input: user.fob("manual").output)
        #expect(rendered.status == 0, "\(rendered.errors)")
        #expect(rendered.errors.isEmpty, "\(rendered.errors)")
        let commands = try user.fob("help").output.matches(of: /\n  fob ([a-z0-9-]+)/).map { String($0.1) }
        #expect(commands.count >= 22)
        for command in commands {
            let help = try user.fob(command, "--help").output
            #expect(try help == user.fob("help", command).output)
            #expect(rendered.output.contains("fob \(command)"))
            for option in help.matches(of: /--[a-z-]+/) { #expect(rendered.output.contains(option.0)) }
        }
    }

    @Test(arguments: [
        ("bash", "bash --norc", "source completions"),
        ("zsh", "zsh -f", "autoload compinit; compinit -uD; source completions"),
        ("fish", "fish --no-config", "source completions"),
    ])
    func completesInARealShell(name: String, shell: String, setUp: String) throws {
        _ = try user.scratch.file("completions", user.fob("completions", name).output)
        _ = try user.scratch.file("zebra.fob", "")
        let terminal = try Tmux(user, shell: shell)
        try terminal.enter("\(setUp); printf 'lo%s\\n' aded")
        try terminal.expect("loaded")
        let cases = [
            ("fob reor", "fob reorder"), ("fob backups sa", "fob backups save"),
            ("fob code x --fr", "fob code x --fresh"),
            ("fob export --format ur", "fob export --format uris"),
            ("fob backups restore zeb", "fob backups restore zebra.fob"),
            ("fob sync jo", "fob sync join"), ("fob config hi", "fob config hide-codes"),
        ]
        for (typed, completed) in cases {
            try terminal.type(typed + "\t")
            try terminal.expect(completed)
            try terminal.press("C-u")
        }
    }
}
