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

/// The options that the `key` commands share.
extension Option {
    static let reader = Option(
        "reader", value: "NAME", "Use the key whose reader's name contains this", repeats: true)
    static let device = Option(
        "device", value: "SERIAL", "Use the key with this serial number", repeats: true)
    static let keyPassword = Option(
        "password-file", value: "FILE", "Read the key's password from this file's first line",
        completion: .files)
    static let securityKeyOptions = [reader, device, keyPassword]

    static let touch = Option("touch", "Make the key wait for a touch before each code")
    static let allKeys = Option("all-keys", "Write to every connected key, as a backup")
    package static let alsoInVault = Option("vault", "Store it in the vault too, as a backup")
}

extension Context {
    /// The keys that the options name, or else all connected keys.
    func securityKeys(alwaysReadingDeviceInfo: Bool = true) throws -> [SecurityKey] {
        try keySelector.findKeys(alwaysReadingDeviceInfo: alwaysReadingDeviceInfo, warn: console.warn)
    }

    func chooseSecurityKey() throws -> SecurityKey { try session.choose(among: securityKeys()) }

    @discardableResult
    func unlock(_ key: SecurityKey) throws -> Secret? {
        try key.unlock(password: path(.keyPassword)?.readPassword(), in: session)
    }

    /// Reads the accounts of the selected keys. It throws only if no key can be read, and otherwise returns the first
    /// failure beside the accounts.
    func keyAccounts(
        at time: UnixTime? = nil, includingHidden: Bool = false, alwaysReadingDeviceInfo: Bool = true
    )
        throws -> (accounts: [KeyAccount], readFailure: Failure?)
    {
        let keys = try securityKeys(alwaysReadingDeviceInfo: alwaysReadingDeviceInfo)
        var failures: [Failure] = []
        var unlockedKeys: [SecurityKey] = []
        for key in keys {
            do {
                try unlock(key)
                unlockedKeys.append(key)
            } catch let failure as Failure {
                failures.append(failure)
            }
        }
        // The clock is read after any password prompt, and once for all keys, so that copies have the same code.
        let time = time ?? clock.now
        var accounts: [KeyAccount] = []
        for key in unlockedKeys {
            do {
                accounts += try key.accounts(at: time, includingHidden: includingHidden)
            } catch let failure as Failure {
                failures.append(failure)
            }
        }
        if let first = failures.first, failures.count == keys.count { throw first }
        return (accounts, failures.first)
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

    /// Unlocks the keys that the options name, and returns a writer for them.
    package func keyWriter() throws -> KeyWriter {
        let namedKeyCount = arguments.values(of: .reader).count + arguments.values(of: .device).count
        let keys = try arguments.has(.allKeys) || namedKeyCount > 1 ? securityKeys() : [chooseSecurityKey()]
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
    /// The same columns as a vault's account has, with the key's name in place of tags.
    func cells(at time: UnixTime, isGrouped: Bool, isHidden: Bool = false) -> [StyledLine] {
        codeCells(
            id: id, code: isHidden ? nil : code(at: time), noCodeReason: noCodeReason, at: time,
            isGrouped: isGrouped)
            + [StyledLine(credential.issuer), StyledLine(credential.name), StyledLine(location, .accent)]
    }
}
