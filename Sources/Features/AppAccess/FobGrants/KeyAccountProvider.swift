import FobVault

/// Lists the accounts on the connected security keys, without prompting the user.
package protocol KeyAccountProvider {
    /// The accounts of every key that has no password or whose password is in `records`, by the key's salt.
    func accountsByKey(passwordsIn records: Records) -> [[UInt8]: [CodeSource]]
}

extension KeyAccountProvider {
    func allAccounts(passwordsIn records: Records) -> [CodeSource] {
        accountsByKey(passwordsIn: records).values.joined().sorted { $0.label < $1.label }
    }
}
