import FobLinux
import FobSession
import FobTestSupport
import Foundation
import Testing

struct ClipboardTests {
    /// Runs `fob` as the `fob` package installs it, without the helper programs of fob-desktop.
    private func withoutHelpers(_ user: User, _ arguments: String...) throws -> ProcessResult {
        let program = user.scratch.path / "fob"
        if program.isAbsent { try output(of: "cp", User.program, "\(program)") }
        return try run(["\(program)"] + arguments, environment: user.environment)
    }

    @Test(arguments: Desktop.Kind.allCases)
    func aCopyIsMarkedSecretAndClearedOnTimeoutAndOnLocking(kind: Desktop.Kind) throws {
        let desktop = try Desktop(kind)
        let user = try User(with: User.steady).with(desktop.environment)
        try user.fob("config", "clipboard-timeout", "1h")
        #expect(try user.fob("code", "steady", "--copy").errors.contains("clears in 1 h"))
        #expect(try desktop.paste() == "755224")
        #expect(try desktop.paste(type: "x-kde-passwordManagerHint") == "secret")
        try user.fob("lock")
        try eventually("the lock to clear it") { try desktop.paste().isEmpty }

        try user.fob("code", "steady", "--copy")
        try desktop.copy("something else")
        try user.fob("lock")
        try user.fob("config", "clipboard-timeout", "6")
        #expect(try desktop.paste() == "something else")

        try user.fob("code", "steady", "--copy")
        #expect(try desktop.paste() != "something else")
        try eventually("the time to clear it") { try desktop.paste().isEmpty }
    }

    @Test func aScreenLockClearsACopyWithoutAnAgent() throws {
        let desktop = try Desktop(.x11)
        let logind = try Logind()
        let user = try User(with: User.steady).with(desktop.environment).with(logind.environment)
        try user.fob("config", "clipboard-timeout", "1h")
        try user.fob("code", "steady", "--copy")
        #expect(try desktop.paste() == "755224")
        #expect(user.agent.socket.isAbsent)
        try eventually("the clipboard to clear") {
            try logind.lock()
            return try desktop.paste().isEmpty
        }
    }

    @Test func lockingWhileTypingIsPreparedDoesNotAdvanceTheCounter() throws {
        let user = try User(with: User.vpn)
        chmod(
            try user.scratch.file("bin/xdotool", "#!/bin/sh\nexec '\(User.program)' lock").description, 0o700)
        try user.fob("unlock")
        let locking = user.with(["DISPLAY": "unused", "PATH": "\(user.scratch.path)/bin"])
        #expect(try locking.fob("code", "vpn", "--type", status: 4).errors.contains("locked meanwhile"))
        #expect(try user.fob("code", "vpn").text == "755224")
    }

    @Test func anIdleLockClearsACopyToo() throws {
        let desktop = try Desktop(.x11)
        let user = try User(with: User.steady).with(desktop.environment)
        try user.fob("config", "clipboard-timeout", "0")
        try user.fob("unlock")
        try user.fob("code", "steady", "--copy")
        #expect(try desktop.paste() == "755224")
        try user.fob("config", "idle-timeout", "1")
        try eventually("the clipboard to clear") { try desktop.paste().isEmpty }
    }

    @Test(arguments: [(Desktop.Kind.x11, "xclip"), (.x11, "xsel"), (.wayland, "wl-copy")])
    func copyingWithAToolWarnsAndClearsOnlyFobsCode(kind: Desktop.Kind, tool: String) throws {
        let desktop = try Desktop(kind)
        var user = try User(with: User.steady).with(desktop.environment)
        if tool == "xsel" {
            symlink("/usr/bin/xsel", "\(user.scratch.path)/xsel")
            user = user.with(["PATH": "\(user.scratch.path)"])
        }
        func isClearerRunning() throws -> Bool {
            try run(["pgrep", "--full", "clear-clipboard \(tool) 6"]).status == 0
        }
        try user.fob("config", "clipboard-timeout", "6")

        #expect(try withoutHelpers(user, "code", "steady", "--copy").errors.contains("cannot promise"))
        try eventually("the code") { try desktop.paste() == "755224" }
        try eventually("the clipboard to clear") { try desktop.paste().isEmpty && !isClearerRunning() }

        #expect(try withoutHelpers(user, "code", "steady", "--copy").text == "755224")
        try eventually("the code") { try desktop.paste() == "755224" }
        try desktop.copy("something else")
        try eventually("the clearer to end") { try !isClearerRunning() }
        #expect(try desktop.paste() == "something else")
    }

    @Test(arguments: ["DISPLAY", "WAYLAND_DISPLAY"])
    func theCounterDoesNotAdvanceIfTypingIsUnavailable(display: String) throws {
        let user = try User(with: User.vpn)
        #expect(
            try user.with([display: "gone"]).fob("code", "vpn", "--type", status: 1).errors.contains(
                "cannot type"))
        #expect(try user.fob("code", "vpn").text == "755224")
    }

    @Test(arguments: Desktop.Kind.allCases)
    func typesIntoTheFocusedWindow(kind: Desktop.Kind) throws {
        let desktop = try Desktop(kind)
        let user = try User(with: User.steady).with(desktop.environment)
        let typed = user.scratch.path / "typed"
        let window = try desktop.openWindow(writingTo: typed)
        try user.fob("code", "steady", "--type")
        _ = try window.wait()
        #expect(try typed.text() == "755224")
        withExtendedLifetime(desktop) {}
    }

    @Test func overSSHACopyGoesToTheTerminalAndNotTheRemoteDisplay() throws {
        let desktop = try Desktop(.x11)
        let terminal = try Tmux(
            User(with: User.steady).with(desktop.environment).with(["SSH_CONNECTION": "::1 1 ::1 22"]))
        try terminal.enter("TMUX= fob code steady --copy >/dev/null")
        try terminal.expect("terminal's clipboard")
        #expect(try terminal.tmux("show-buffer") == "755224")
        #expect(try desktop.paste().isEmpty)
    }

    @Test func aCodeIsNeverInTheArgumentsOfAChildProcess() throws {
        let user = try User(with: User.steady)
        for tool in ["xclip", "xdotool"] {
            chmod(
                try user.scratch.file("bin/\(tool)", "#!/bin/sh\necho \"$* <$(cat)>\" >>\"$TMPDIR/calls\"")
                    .description, 0o700)
        }
        try user.fob("config", "clipboard-timeout", "0")
        try user.with(["DISPLAY": "unused", "PATH": "\(user.scratch.path)/bin:/bin"]).fob(
            "code", "steady", "--copy", "--type")
        let calls = try (user.scratch.path / "calls").text()
        #expect(
            calls
                == "type --clearmodifiers --file - <>\n-selection clipboard <755224>\ntype --clearmodifiers --file - <755224>\n"
        )
    }
}
