import FobLinux
import FobTestSupport
import Foundation

/// A private, headless X11 or Wayland display.
struct Desktop {
    enum Kind: CaseIterable { case x11, wayland }

    let kind: Kind
    let environment: [String: String]
    private let server: ChildProcess
    private var keyboard: ChildProcess?
    private let scratch: ScratchFolder

    init(_ kind: Kind) throws {
        self.kind = kind
        let scratch = try ScratchFolder()
        self.scratch = scratch
        if kind == .x11 {
            let server = try ChildProcess([
                "Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1024x768x24",
            ])
            try eventually("Xvfb: \(server.errors)") { server.output.hasSuffix("\n") }
            self.server = server
            environment = ["DISPLAY": ":" + server.output.dropLast()]
        } else {
            environment = ["XDG_RUNTIME_DIR": "\(scratch.path)", "WAYLAND_DISPLAY": "wayland-1"]
            // sway refuses to run as root, so it runs as an ordinary user in a user namespace.
            let server = try ChildProcess(
                [
                    "unshare", "--user", "--map-user=1000", "--map-group=1000", "sway", "--config",
                    "\(scratch.file("config", "xwayland disable"))",
                ],
                environment: [
                    "XDG_RUNTIME_DIR": "\(scratch.path)", "WLR_BACKENDS": "headless",
                    "WLR_RENDERER": "pixman",
                    "WLR_LIBINPUT_NO_DEVICES": "1",
                ])
            try eventually("sway: \(server.errors)") { !(scratch.path / "wayland-1").isAbsent }
            // A real desktop always has a keyboard. Without one, a window would miss the first keys that Fob types.
            keyboard = try ChildProcess(["wtype", "-s", "3600000"], environment: environment)
            self.server = server
            try eventually("a keyboard") { try querySway("get_inputs").contains("keyboard") }
        }
    }

    func paste(type: String? = nil) throws -> String {
        let tool =
            kind == .x11 ? ["xclip", "-selection", "clipboard", "-out"] : ["wl-paste", "--no-newline"]
        return try run(tool + (type.map { ["-t", $0] } ?? []), environment: environment).output
    }

    func copy(_ text: String) throws {
        try run(
            kind == .x11 ? ["xclip", "-selection", "clipboard"] : ["wl-copy"], environment: environment,
            input: text)
        try eventually("the clipboard") { try paste() == text }
    }

    func copy(picture path: String) throws {
        let tool =
            kind == .x11
            ? ["xclip", "-selection", "clipboard", "-target", "image/png"]
            : ["wl-copy", "--type", "image/png"]
        let before = try paste()
        _ = try ChildProcess(tool, environment: environment, input: Path(path).bytes()).wait()
        try eventually("the clipboard") { try paste() != before }
    }

    func openWindow(running script: String) throws -> ChildProcess {
        let terminal =
            kind == .x11 ? ["xterm", "-geometry", "100x50", "-e"] : ["foot", "--font", "monospace:size=6"]
        return try ChildProcess(terminal + ["sh", "-c", script], environment: environment)
    }

    /// Opens a focused window that writes the first six characters typed into it to `file`.
    func openWindow(writingTo file: Path) throws -> ChildProcess {
        let window = try openWindow(running: "stty -icanon; head -c 6 >'\(file)'")
        try eventually("a window: \(window.errors)") { !file.isAbsent }
        if kind == .x11 {
            try output(
                of: "xdotool", "search", "--sync", "--onlyvisible", "--class", "xterm", "windowfocus",
                "--sync", environment: environment)
        } else {
            try eventually("focus") { try querySway("get_tree").contains(#""app_id": "foot""#) }
        }
        return window
    }

    private func querySway(_ type: String) throws -> String {
        let socket = try scratch.path.children().first { $0.name.hasPrefix("sway-ipc") }
        return try run(["swaymsg", "-s", "\(socket ?? scratch.path)", "-t", type]).output
    }
}
