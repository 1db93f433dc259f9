import FobLinux
import FobTestSupport
import Foundation

/// A real terminal running a shell, on a private tmux server.
final class Tmux {
    private let user: User
    private let socket: String

    init(_ user: User, columns: Int = 100, rows: Int = 24, shell: String = "bash --norc --noprofile") throws {
        self.user = user
        socket = "\(user.scratch.path)/tmux-\(UInt32.random(in: 0...9999))"
        let settings = try user.scratch.file(
            "tmux.conf", "set -g status off\nset -s set-clipboard on\nset -s escape-time 0\n")
        let environment = user.environment.merging([
            "PATH": "\(Path(User.program).parent):/usr/bin:/bin", "HISTFILE": "/dev/null",
            "HOME": "\(user.scratch.path)",
        ]) { $1 }
        try output(
            of: "tmux", "-u", "-S", socket, "-f", "\(settings)", "new-session", "-d", "-x", "\(columns)",
            "-y", "\(rows)",
            "-c", "\(user.scratch.path)", "exec env PS1='# ' \(shell)", environment: environment)
    }

    deinit { _ = try? tmux("kill-server") }

    @discardableResult
    func tmux(_ arguments: String...) throws -> String {
        try run(["tmux", "-u", "-S", socket] + arguments).text
    }

    var screen: String { (try? tmux("capture-pane", "-p", "-J")) ?? "" }

    func type(_ text: String) throws { try tmux("send-keys", "-l", "--", text) }

    func press(_ keys: String...) throws { for key in keys { try tmux("send-keys", key) } }

    func enter(_ line: String) throws {
        try type(line)
        try press("Enter")
    }

    /// Waits for `prompt` to be the last thing on the screen, and answers it.
    func answer(_ prompt: String, with line: String) throws {
        try eventually("'\(prompt)' in:\n\(screen)") {
            screen.trimmingCharacters(in: .whitespacesAndNewlines).hasSuffix(prompt)
        }
        try enter(line)
    }

    func expect(_ text: String) throws {
        try eventually("'\(text)' in:\n\(screen)") { screen.contains(text) }
    }

    func expectGone(_ text: String) throws {
        try eventually("no '\(text)' in:\n\(screen)") { !screen.contains(text) }
    }

    /// The program that this terminal's shell is running.
    func foregroundProcess() throws -> pid_t? {
        try pid_t(output(of: "pgrep", "--newest", "--parent", tmux("display", "-p", "#{pane_pid}")))
    }
}
