import FobLinux
import FobTestSupport
import FobText
import Foundation

/// OpenSSH's server on loopback, with Google's PAM module, which refuses a code that has been used.
///
/// It runs in namespaces of its own, where it sees only the user "me" and its own PAM configuration.
final class SSHServer {
    static let password = "open sesame "

    private let scratch: ScratchFolder
    private let process: ChildProcess
    private let port: Int

    /// - Parameters:
    ///   - settings: Lines for the module's file, such as `TOTP_AUTH`.
    ///   - question: What the module asks, if not "Verification code: ".
    init(settings: [String], question: String? = nil, asksForPassword: Bool = false) throws {
        let scratch = try ScratchFolder()
        let folder = scratch.path
        let secret = try scratch.file(
            "secret", ([User.secret] + settings.map { "\" \($0)" }).joined(separator: "\n") + "\n")
        chmod(secret.description, 0o600)
        let check = try scratch.file(
            "check", "#!/bin/sh\n[ \"$(/usr/bin/tr -d '\\0')\" = '\(Self.password)' ]\n")
        chmod(check.description, 0o700)
        let rules = [
            asksForPassword ? "auth requisite pam_exec.so expose_authtok \(check)" : "",
            "auth required pam_google_authenticator.so secret=\(secret) \(question.map { "[authtok_prompt=\($0)]" } ?? "")",
            "account required pam_permit.so", "session required pam_permit.so", "",
        ]
        _ = try scratch.file("pam.d/sshd", rules.joined(separator: "\n"))
        _ = try scratch.file("passwd", "me:x:1000:1000::\(folder):/bin/sh\n")
        try output(of: "ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", "\(folder)/key")
        _ = try scratch.file(
            "sshd_config",
            """
            ListenAddress 127.0.0.1
            HostKey \(folder)/key
            PidFile none
            UsePAM yes
            KbdInteractiveAuthentication yes
            AuthenticationMethods keyboard-interactive
            """)
        self.scratch = scratch
        (process, port) = try Self.start(in: folder)
    }

    /// Tries ports until one is free. The server is not root, even in its namespace, so it needs no other user.
    private static func start(in folder: Path) throws -> (ChildProcess, Int) {
        let script = """
            mount --bind "$0/pam.d" /etc/pam.d && mount --bind "$0/passwd" /etc/passwd &&
            exec unshare --map-user=1000 --map-group=1000 /usr/sbin/sshd -D -e -f "$0/sshd_config" -p "$1"
            """
        while true {
            let port = Int.random(in: 20_000..<30_000)
            let process = try ChildProcess([
                "unshare", "--map-root-user", "--mount", "sh", "-c", script, "\(folder)", "\(port)",
            ])
            try eventually("sshd") { process.errors.contains("Server listening") || !process.isRunning }
            if process.isRunning { return (process, port) }
            guard process.errors.contains("already in use") else {
                throw Failure("sshd failed: \(process.errors)")
            }
        }
    }

    var rejectionCount: Int {
        process.errors.components(separatedBy: "PAM: Authentication failure").count - 1
    }

    /// A command that logs in and prints "logged in". It uses none of the user's own keys or settings.
    func command(_ options: String..., trustingHostKey: Bool = true) -> [String] {
        let fixed = [
            "UserKnownHostsFile=\(scratch.path)/known_hosts", "GlobalKnownHostsFile=none",
            "PubkeyAuthentication=no",
            "StrictHostKeyChecking=\(trustingHostKey ? "accept-new" : "ask")",
        ]
        let askpass = Path(User.program).parent / "fob-askpass"
        return [
            "env", "SSH_ASKPASS=\(askpass)", "SSH_ASKPASS_REQUIRE=force", "ssh", "-F", "none", "-p",
            "\(port)",
        ]
            + (options + fixed).flatMap { ["-o", $0] } + ["me@127.0.0.1", "printf 'logged %s' in"]
    }

    /// The command that makes this server a jump host to `other`.
    func proxyCommand(to other: SSHServer, alias: String) -> String {
        let ssh = command("HostKeyAlias=\(alias)").dropFirst(3).dropLast(2).joined(separator: " ")
        return "ProxyCommand=\(ssh) -W 127.0.0.1:\(other.port) me@127.0.0.1"
    }
}
