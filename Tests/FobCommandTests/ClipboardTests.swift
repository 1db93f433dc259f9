import FobSupport
import FobTestSupport
import Foundation
import Testing

struct ClipboardTests {
    @Test(arguments: [(Desktop.Kind.x11, "xclip"), (.x11, "xsel"), (.wayland, "wl-copy")])
    func copiesAndClearsOnlyItsOwnCode(kind: Desktop.Kind, tool: String) throws {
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

        #expect(try user.fob("code", "steady", "--copy").text == "755224")
        try eventually("the code") { try desktop.paste() == "755224" }
        try eventually("the clipboard to clear") { try desktop.paste().isEmpty && !isClearerRunning() }

        try user.fob("code", "steady", "--copy")
        try eventually("the code") { try desktop.paste() == "755224" }
        try desktop.copy("something else")
        try eventually("the clearer to end") { try !isClearerRunning() }
        #expect(try desktop.paste() == "something else")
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

    @Test func overSSHItUsesTheTerminalAndNotTheRemoteDisplay() throws {
        let desktop = try Desktop(.x11)
        let terminal = try Tmux(
            User(with: User.steady).with(desktop.environment).with(["SSH_CONNECTION": "::1 1 ::1 22"]))
        try terminal.enter("TMUX= fob code steady --copy >/dev/null")
        try terminal.expect("terminal's clipboard")
        #expect(try terminal.tmux("show-buffer") == "755224" && desktop.paste().isEmpty)
    }

    @Test func aCodeReachesNoChildsArguments() throws {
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
        #expect(calls == "-selection clipboard <755224>\ntype --clearmodifiers --file - <755224>\n")
    }
}
