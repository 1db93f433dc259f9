import FobLinux
import FobOTP
import FobVault

/// The desktop keyring's copy of this device's key.
///
/// A separate program talks to the keyring, so that a keyring which hangs can be abandoned after a timeout.
package struct Keyring: Sendable {
    enum LookupResult: Equatable {
        case key(DataKey)
        /// The keyring is open, and has no key for this vault.
        case empty
        /// The keyring is missing, locked or not responding.
        case unavailable
    }

    private let home: String

    private static let timeout = 1.5

    package init(home: Path) { self.home = home.description }

    func fetch() -> LookupResult {
        guard let text = try? call("fetch", timeout: Self.timeout).revealText() else { return .unavailable }
        return (try? Secret(hex: text)).flatMap(DataKey.init).map(LookupResult.key) ?? .empty
    }

    /// - Parameter mayAsk: Lets the desktop ask the user to unlock the keyring, and waits for that.
    func store(_ key: DataKey, mayAsk: Bool = false) throws {
        _ = try call(
            mayAsk ? "store-asking" : "store", input: key.secret.revealHex(),
            timeout: mayAsk ? 60 : Self.timeout)
    }

    func clear() throws { _ = try call("clear", timeout: 5) }

    private func call(_ verb: String, input: String = "", timeout: Double) throws -> Secret {
        try Subprocess(.keyring, verb, Path(home).resolved.description)
            .output(input: Array(input.utf8), limit: 1024, timeout: timeout)
    }
}
