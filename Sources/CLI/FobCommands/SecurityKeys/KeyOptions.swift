import FobAccounts
import FobCommandLine
import FobHardware
import FobKeyAccounts
import FobLinux
import FobOTP
import FobPrompts
import FobTerminal
import FobText
import FobVault

/// What the `key` commands share.
extension Option {
    static let reader = Option(
        "reader", value: "NAME", "The key in the reader with this in its name", repeats: true)
    static let device = Option("device", value: "SERIAL", "The key with this serial number", repeats: true)
    static let keyPassword = Option(
        "password-file", value: "FILE", "Read the key's password from this file's first line",
        completion: .files)
    static let securityKeyOptions = [reader, device, keyPassword]

    static let touch = Option("touch", "Make the key wait for a touch before each code")
    static let allKeys = Option("all-keys", "Write to every key that is there, as a backup")
    package static let alsoInVault = Option("vault", "Have it in the vault too, as a backup")
}

extension Context {
    /// Those that the options name, or else all.
    func securityKeys(alwaysReadingDeviceInfo introducingOne: Bool = true) throws -> [SecurityKey] {
        try keySelector.findKeys(alwaysReadingDeviceInfo: introducingOne, warn: console.warn)
    }

    func chooseSecurityKey() throws -> SecurityKey { try session.choose(among: securityKeys()) }

    @discardableResult
    func unlock(_ key: SecurityKey) throws -> Secret? {
        try key.unlock(password: path(.keyPassword)?.readPassword(), in: session)
    }

    /// One key that cannot be read does not hide the others.
    func keyAccounts(
        at time: UnixTime? = nil, includingHidden: Bool = false,
        alwaysReadingDeviceInfo introducingOne: Bool = true
    )
        throws -> (
            accounts: [KeyAccount], trouble: Failure?
        )
    {
        var (accounts, troubles) = ([KeyAccount](), [Failure]())
        let keys = try securityKeys(alwaysReadingDeviceInfo: introducingOne)
        func attempt(_ work: () throws -> Void) throws -> Bool {
            do { try work() } catch let failure as Failure {
                troubles.append(failure)
                return false
            }
            return true
        }
        // After any prompt, and the same for all, so that copies agree.
        let (open, now) = (try keys.filter { key in try attempt { try unlock(key) } }, clock.now)
        for key in open {
            _ = try attempt {
                accounts += try key.accounts(at: time ?? now, includingHidden: includingHidden)
            }
        }
        if let first = troubles.first, troubles.count == keys.count { throw first }
        return (accounts, troubles.first)
    }

    /// The accounts among which to search for `query`, hidden ones included.
    ///
    /// If a key cannot be read, that is an error when no other key has a match, and otherwise a warning.
    func searchableKeyAccounts(for query: Query) throws -> [KeyAccount] {
        let (accounts, readFailure) = try keyAccounts(includingHidden: true)
        if let readFailure {
            if accounts.matching(query).isEmpty { throw readFailure }
            console.warn(readFailure.message)
        }
        return accounts
    }

    /// - Parameter mergingCopies: Whether copies on several keys count as one account, as they do for getting a code.
    func findKeyAccount(_ query: Query, mergingCopies: Bool) throws -> KeyAccount {
        let accounts = try searchableKeyAccounts(for: query)
        return try session.find(query, among: mergingCopies ? accounts.withCopiesMerged : accounts)
    }

    /// For the keys that the options name, unlocked.
    package func keyWriter() throws -> KeyWriter {
        let named = arguments.values(of: .reader).count + arguments.values(of: .device).count
        let keys = try arguments.has(.allKeys) || named > 1 ? securityKeys() : [chooseSecurityKey()]
        for key in keys { try unlock(key) }
        return KeyWriter(
            keys: keys, needsTouch: arguments.has(.touch), confirm: { try confirm($0) },
            askForTouch: askForTouch)
    }

    var askForTouch: @Sendable (SecurityKey) -> Void { { [console] in console.inform("Touch \($0.label).") } }

    var keySelector: KeySelector {
        KeySelector(readers: arguments.values(of: .reader), serials: arguments.values(of: .device))
    }
}

extension KeyAccount {
    /// The same columns as an account of the vault has.
    func cells(at time: UnixTime, isGrouped: Bool, isHidden: Bool = false) -> [StyledLine] {
        let code = isHidden ? nil : code(at: time)
        return [
            StyledLine(id.short, .dim),
            code.map { StyledLine(isGrouped ? Code.grouped($0.text) : $0.text, .bold) }
                ?? StyledLine("-", .dim),
            StyledLine(code?.expiresAt.map { "\($0 - time)s" } ?? noCodeReason, .dim),
            StyledLine(credential.issuer),
            StyledLine(credential.name),
            StyledLine(location, .accent),
        ]
    }
}
