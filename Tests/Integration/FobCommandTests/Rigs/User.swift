import FobLinux
import FobTestSupport
import FobVault
import Foundation
import Testing

/// A user with a private `FOB_HOME`, who runs the real `fob`.
struct User {
    static let program = fobProgram
    static let passphrase = "correct horse battery"
    /// The secret of RFC 4226.
    static let secret = "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ"
    static let github = "otpauth://totp/GitHub:me?secret=JBSWY3DPEHPK3PXP"
    static let vpn = "otpauth://hotp/VPN:me?secret=\(secret)"
    /// An account whose code, 755224, does not change while a test runs.
    static let steady = "otpauth://totp/Steady:me?secret=\(secret)&period=99999999999"

    let scratch: ScratchFolder
    var environment: [String: String]
    private(set) var recoveryCode = ""

    var home: Path { scratch.path / "home" }
    var vault: Path { home / "vault.fob" }

    /// A user who has no vault yet.
    init() throws {
        scratch = try ScratchFolder()
        environment = [
            "FOB_HOME": "\(scratch.path)/home", "TMPDIR": "\(scratch.path)", "TZ": "UTC",
            "PCSCLITE_CSOCK_NAME": "\(scratch.path)/no-pcscd",
            "DBUS_SYSTEM_BUS_ADDRESS": "unix:path=\(scratch.path)/no-bus",
            "FOB_PASSPHRASE_FILE": "\(try scratch.file("passphrase", Self.passphrase + "\n"))",
        ]
    }

    /// A user with a vault that holds `links`.
    ///
    /// The vault is not made by `fob init`, whose slow key derivation would dominate every later command.
    init(with links: String...) throws {
        try self.init()
        let store = VaultStore(folder: home, cost: .least, warn: { Issue.record("\($0)") })
        recoveryCode = try store.create(passphrase: Passphrase(Self.passphrase)).1.reveal()
        if !links.isEmpty { try fob("add", "-", input: links.joined(separator: "\n")) }
    }

    /// The same user without a passphrase file, so the passphrase must be typed.
    var typing: User { with(["FOB_PASSPHRASE_FILE": ""]) }

    func with(_ variables: [String: String]) -> User {
        var user = self
        user.environment.merge(variables) { $1 }
        return user
    }

    func with(passphrase: String) throws -> User {
        with(["FOB_PASSPHRASE_FILE": "\(try scratch.file("passphrase \(UUID())", passphrase))"])
    }

    /// Runs `fob`, which must end with `status`.
    @discardableResult
    func fob(
        _ arguments: String..., input: String = "", status: Int32 = 0,
        sourceLocation: SourceLocation = #_sourceLocation
    ) throws -> ProcessResult {
        let outcome = try start(arguments, input: input).wait()
        try #require(
            outcome.status == status, "\(arguments): \(outcome.errors)", sourceLocation: sourceLocation)
        return outcome
    }

    /// `fob` forbids tracing its memory, so strace needs the privileges of a user namespace to read paths in its calls.
    static let strace = ["unshare", "--map-current-user", "--keep-caps", "strace"]

    func start(_ arguments: [String], input: String = "", under wrapper: [String] = []) throws -> ChildProcess
    {
        let child = try ChildProcess(
            wrapper + [Self.program] + arguments, environment: environment, input: Array(input.utf8))
        child.retainedFolder = scratch
        return child
    }

    /// One field of each listed account.
    func listed(_ field: String = "issuer") throws -> [String] {
        try fob("list", "--json").json(as: [[String: Any]].self).map { "\($0[field] ?? "")" }
    }

    func exported() throws -> [[String: String]] { try textual(fob("export", "--format", "json").json()) }
}

/// JSON objects with their values as text, which can be compared.
func textual(_ objects: [[String: Any]]) -> [[String: String]] {
    objects.map { object in
        object.mapValues { value in
            // A dictionary's description has no fixed order.
            guard let inner = value as? [[String: Any]], !inner.isEmpty else { return "\(value)" }
            return "\(textual(inner).map { $0.sorted(by: <) })"
        }
    }
}
