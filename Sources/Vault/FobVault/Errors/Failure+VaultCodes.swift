import FobText

extension Failure.Code {
    /// The vault file is missing or cannot be read. See ``UnreadableVault``.
    package static let unreadableVault = Failure.Code("unreadableVault")
    /// The vault is not missing or damaged, so it must not be replaced.
    package static let vaultExists = Failure.Code("vaultExists")
    /// An older vault was put back, and the backups are under a newer key.
    package static let vaultOutOfDate = Failure.Code("vaultOutOfDate", category: .locked)
    /// Another process changed the vault's key after this one had unlocked it.
    package static let vaultKeyChanged = Failure.Code("vaultKeyChanged", category: .locked)
    /// The new passphrase is one that another computer has already replaced.
    package static let passphraseReplaced = Failure.Code("passphraseReplaced", category: .locked)

    /// The text does not have the length or the characters of a recovery code.
    package static let malformedRecoveryCode = Failure.Code("malformedRecoveryCode", category: .locked)
    /// The text looks like a recovery code, but fails its checksum.
    package static let mistypedRecoveryCode = Failure.Code("mistypedRecoveryCode", category: .locked)
    /// The recovery code opens none of the files.
    package static let wrongRecoveryCode = Failure.Code("wrongRecoveryCode", category: .locked)
    /// The recovery code opens some files, but they have been superseded by ones that it does not open.
    package static let recoveryCodeReplaced = Failure.Code("recoveryCodeReplaced", category: .locked)
    /// The recovery code opens some files, but not the vault that it would overwrite or be merged with.
    package static let recoveryCodeOfOtherVault = Failure.Code("recoveryCodeOfOtherVault", category: .locked)

    /// A text, a count or the file's size is past its limit.
    package static let limitExceeded = Failure.Code("limitExceeded")
    /// The text is not a domain, a host or a URL that a site can have.
    package static let invalidSite = Failure.Code("invalidSite", category: .usage)
    /// The text has no backup codes, or could be read in more than one way.
    package static let unreadableBackupCodes = Failure.Code("unreadableBackupCodes")
    /// The account has no backup codes, or all of them are used.
    package static let noBackupCodeLeft = Failure.Code("noBackupCodeLeft")
    /// An edit would lower an HOTP counter.
    package static let counterLowered = Failure.Code("counterLowered")
    /// An HOTP counter has reached its highest value.
    package static let counterExhausted = Failure.Code("counterExhausted")
}

extension Failure {
    /// Whether the key that the vault was unlocked with has been replaced, in the vault file or in its
    /// backups.
    package var isAboutStaleKey: Bool { code == .vaultOutOfDate || code == .vaultKeyChanged }
}
