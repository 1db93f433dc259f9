import FobText

extension Failure.Code {
    /// The vault is locked, and there is no terminal, dialog or passphrase file.
    package static let nobodyToAsk = Failure.Code("nobodyToAsk", category: .locked)
    package static let wrongPassphrase = Failure.Code("wrongPassphrase", category: .locked)
    /// The vault was locked while a prompt was waiting for an answer.
    package static let lockedDuringPrompt = Failure.Code("lockedDuringPrompt", category: .locked)
    /// The passphrase was changed on another computer, and this one has not been given it.
    package static let syncPaused = Failure.Code("syncPaused", category: .locked)
    /// The sync folder is missing, or has none of this vault's files.
    package static let syncFolderAbsent = Failure.Code("syncFolderAbsent")
    /// The folder that was named for sync is in use by another vault.
    package static let syncFolderOfOtherVault = Failure.Code("syncFolderOfOtherVault")
    /// Another prompt is on screen, or the last one was refused too recently.
    package static let promptsPaused = Failure.Code("promptsPaused")
    package static let promptTimedOut = Failure.Code("promptTimedOut")
}

extension Failure {
    /// Whether the user never answered, because the prompt was not shown or was withdrawn.
    package var isUnansweredPrompt: Bool { code == .promptsPaused || code == .promptTimedOut }
}
