import FobTestSupport
import Foundation
import Testing

struct TerminalTests {
    @Test func aNewcomerPastesALinkAndGetsItsCode() throws {
        let terminal = try Tmux(User().typing)
        try terminal.enter("fob add")
        try terminal.answer("Link or setup key:", with: User.steady)
        try terminal.answer("Create one? [Y/n]", with: "")
        try terminal.answer("New passphrase:", with: User.passphrase)
        try terminal.answer("Confirm passphrase:", with: User.passphrase)
        try terminal.expect("Its code is now 755 224")
        try terminal.answer("store them now? [y/N]", with: "")
        try terminal.enter(#"fob lock; echo "[$(fob code steady </dev/null)]""#)
        try terminal.answer("Passphrase:", with: "wrong")
        try terminal.expect("Wrong passphrase. Try again.")
        try terminal.answer("Passphrase:", with: User.passphrase)
        try terminal.expect("[755224]")
        #expect(!terminal.screen.contains(User.secret))
        #expect(!terminal.screen.contains("horse"))
    }

    @Test func noLineOfAPasteReachesTheShell() throws {
        let user = try User(with: User.steady)
        let terminal = try Tmux(user.typing)
        try terminal.enter("fob add")
        try terminal.expect("Link or setup key:")
        try terminal.type("\(User.github)\n\(User.vpn)")
        try terminal.answer("Passphrase:", with: "\(User.passphrase)\necho \(User.secret)")
        try terminal.expect("Added VPN")
        try terminal.answer("#", with: "echo $((6 * 7))")
        try terminal.expect("42")
        #expect(try user.listed() == ["Steady", "GitHub", "VPN"])
        #expect(!terminal.screen.contains(User.secret))
    }

    @Test func severalMatchesGiveAPicker() throws {
        let terminal = try Tmux(User(with: User.github, User.steady).typing)
        for (keys, result) in [(["Down", "Enter"], "[755224] 0"), (["Escape"], "[] 3")] {
            try terminal.enter(#"fob lock; clear; code=$(fob code me); echo "[$code] $?""#)
            try terminal.answer("Passphrase:", with: User.passphrase)
            try terminal.expect("Which one?")
            for key in keys { try terminal.press(key) }
            try terminal.expect(result)
        }
    }

    @Test func theLiveViewFiltersCopiesHidesAndResizes() throws {
        let user = try User(with: User.github, User.steady, "otpauth://totp/図書館:読者?secret=AAAAAAAA")
        let terminal = try Tmux(user)
        try terminal.enter("fob")
        try terminal.expect("3 accounts")
        #expect(terminal.screen.contains("755 224  Steady"))
        #expect(try terminal.tmux("capture-pane", "-p", "-e").contains("\u{1B}["))
        try terminal.type("図書")
        try terminal.expect("1 of 3 accounts")
        try terminal.press("BSpace", "BSpace", "s", "t", "Tab")
        try terminal.expect("› ••• •••")
        try terminal.press("Enter")
        try terminal.expect("Steady (me): Sent to the terminal's clipboard")
        #expect(try terminal.tmux("show-buffer") == "755224")
        #expect(!terminal.screen.contains("755"))

        try terminal.press("Tab", "C-u")
        try terminal.tmux("resize-window", "-x", "30", "-y", "6")
        try terminal.expectGone("━")
        try terminal.expect("755 224")
        try terminal.tmux("resize-window", "-x", "120", "-y", "30")
        try user.fob("add", User.vpn)
        try terminal.expect("Enter for a new code")
    }

    @Test func noColorMeansNoStyles() throws {
        let terminal = try Tmux(User().with(["NO_COLOR": "1"]))
        try terminal.enter("fob demo")
        try terminal.expect("Esc quit")
        #expect(try !terminal.tmux("capture-pane", "-p", "-e").contains("\u{1B}"))
        #expect(terminal.screen.contains("›"))
    }

    /// dash, unlike bash, does not restore the terminal itself after a program ends.
    @Test(arguments: ["Escape", "C-c", "C-z", "\(SIGTERM)", "\(SIGHUP)", "\(SIGQUIT)", "\(SIGSEGV)"])
    func theLiveViewAlwaysRestoresTheTerminal(ending: String) throws {
        let terminal = try Tmux(User(with: User.steady), shell: "dash")
        func state() throws -> String {
            try terminal.tmux("display", "-p", "#{alternate_on} #{cursor_flag} #{wrap_flag}")
                + output(of: "stty", "-g", "-F", terminal.tmux("display", "-p", "#{pane_tty}"))
        }
        let before = try state()
        try terminal.enter("fob")
        try terminal.expect("755 224")
        #expect(try state() != before)
        if let signal = Int32(ending) {
            kill(try #require(try terminal.foregroundProcess()), signal)
        } else {
            try terminal.press(ending)
        }
        try eventually("the terminal to be restored") { try state() == before }
        #expect(!terminal.screen.contains("755"))
        guard ending == "C-z" else { return }
        try terminal.enter("fg")
        try terminal.expect("755 224")
    }

    @Test func interruptingAPromptTurnsTheEchoBackOn() throws {
        let terminal = try Tmux(User(with: User.github).typing, shell: "dash")
        try terminal.enter("fob list")
        try terminal.expect("Passphrase:")
        try terminal.press("C-c")
        try terminal.answer("#", with: "echo status $?")
        try terminal.expect("echo status $?\nstatus 130")
    }
}
