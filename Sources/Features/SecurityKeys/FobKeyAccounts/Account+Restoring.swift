import FobOTP
import FobText
import FobVault

extension Account {
    /// What the user must know when this account leaves the trash, or `nil` if it has no counter.
    ///
    /// The vault does not record that an account was moved to a key, so every counter-based account gets this.
    package var restoreWarning: Message? {
        guard details.generator.counter != nil else { return nil }
        let warning: Message =
            "\(details.label) is counter-based. If you moved it to a security key, the vault will repeat the codes that the key has given since."
        return warning.suggesting(KeyAccountRemedy.advanceCounter(id))
    }
}
