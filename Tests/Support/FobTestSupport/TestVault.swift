import FobCrypto
import FobLinux
import FobOTP
import FobText
import FobVault
import Synchronization

/// A vault in a scratch folder, with a clock that the test advances and the cheapest key derivation.
package final class TestVault: Sendable {
    package let scratch: ScratchFolder
    package let store: VaultStore
    package let vault: Vault
    package let recoveryCode: RecoveryCode
    private let state = State()

    private final class State: Sendable {
        let time = Mutex<Double>(1_700_000_010)
        let warnings = Mutex<[String]>([])
    }

    package static let passphrase = "correct horse battery"

    package init(_ accounts: [AccountDetails] = []) throws {
        scratch = try ScratchFolder()
        store = VaultStore(
            folder: scratch.path / "home",
            clock: WallClock(
                read: { [state] in state.time.withLock { $0 } },
                wait: { [state] seconds in state.time.withLock { $0 += seconds } }),
            cost: .least,
            warn: { [state] text in state.warnings.withLock { $0.append(text.description) } })
        let created = try store.create(passphrase: Passphrase(Self.passphrase))
        vault = created.0
        recoveryCode = created.1
        try add(accounts)
    }

    package var warnings: [String] { state.warnings.withLock { $0 } }

    package var now: UnixTime { store.clock.now }

    package func advanceClock(by seconds: Double) { state.time.withLock { $0 += seconds } }

    @discardableResult
    package func add(_ accounts: [AccountDetails]) throws -> [AddResult] {
        try vault.update { try $0.add(accounts, at: now) }
    }

    /// Has another computer join through a sync folder and purge an account, and merges that.
    package func purgeElsewhere(_ issuer: String) throws {
        let folder = SyncFolder(scratch.path / "sync")
        try folder.path.makeFolder()
        _ = try vault.sync(with: folder, as: "here", isSettingUp: true)
        let home = VaultStore(folder: scratch.path / "elsewhere", cost: .least) { _ in }
        guard let other = try home.create(joining: folder.copies(), passphrase: Passphrase(Self.passphrase))
        else {
            throw Failure("The other computer could not join.")
        }
        try other.update { try $0.trash($0.account(issuer), at: 1) }
        _ = try other.update { try $0.purge([$0.account(issuer)]) }
        _ = try other.sync(with: folder, as: "elsewhere")
        _ = try vault.sync(with: folder, as: "here")
    }

    package func accounts() throws -> [Account] { try vault.records().accounts.active }
}

extension KeyDerivationCost {
    package static let least = KeyDerivationCost(kibibytes: 8, passes: 1)
}

extension Passphrase {
    package init(_ text: String) throws { try self.init(Secret(text.utf8)) }
}

extension AccountDetails {
    /// An account whose secret is derived from its names.
    package static func totp(_ issuer: String, _ name: String = "me", tags: [String] = []) throws
        -> AccountDetails
    {
        var details = AccountDetails(
            issuer: issuer, name: name, generator: try .totp(secret: Secret("key of \(issuer) \(name)".utf8)))
        details.tags = tags
        return details
    }

    /// An account with the secret of RFC 4226.
    package static func hotp(_ issuer: String, counter: UInt64 = 0) throws -> AccountDetails {
        AccountDetails(
            issuer: issuer, name: "me",
            generator: try .hotp(secret: Secret("12345678901234567890".utf8), counter: counter))
    }
}

extension Passkey {
    package static func sample() throws -> Passkey {
        try Passkey(
            credentialID: [1], rpID: "example.org", userHandle: [2], userName: "me", displayName: "Me",
            key: SigningKey(generating: .es256))
    }
}

extension Records {
    package init(_ accounts: [AccountDetails]) throws {
        self.init()
        _ = try add(accounts, at: 1)
    }

    package func account(_ issuer: String) throws -> Account {
        guard let account = accounts.all.first(where: { $0.issuer == issuer }) else {
            throw Failure("No account has the issuer \(issuer).")
        }
        return account
    }

    package func merging(_ other: Records) -> Records {
        var merged = self
        merged.merge(other)
        return merged
    }
}

/// The message of the error that `body` throws, or `nil`.
package func errorMessage<Result>(of body: () throws -> Result) -> String? {
    do {
        _ = try body()
        return nil
    } catch {
        return Failure(error).description
    }
}
