import FobLinux
import FobOTP
import FobPrompts
import FobText
import FobVault

extension Session {
    /// Gets a new passphrase from `file`, or else from the passphrase file, or else by having the user type
    /// it twice.
    package func newPassphrase(from file: Path? = nil) throws -> Passphrase {
        guard let typed = try file?.readPassword() ?? passphraseFileText() ?? prompter?.askNew(.passphrase)
        else {
            throw Self.nobodyToAsk
        }
        return try newPassphrase(typed)
    }

    package func newPassphrase(_ typed: Secret) throws -> Passphrase {
        let passphrase = try Passphrase(typed)
        guard !passphrase.isEmpty else {
            throw Failure("The passphrase cannot be empty.", remedy: UnlockRemedy.putPassphraseOnFirstLine)
        }
        if passphrase.isShort {
            prompter?.tell(
                Message("That passphrase is short. Five random words are far harder to guess.")
                    .suggesting(UnlockRemedy.changeShortPassphrase)
            )
        }
        return passphrase
    }

    /// Calls `open` with the user's passphrase, and asks for that if necessary.
    ///
    /// - Returns: The result of `open` and the passphrase that gave it, or `nil` if no passphrase worked.
    package func withPassphrase<Value>(
        asking question: String, isSkippable: Bool = false, _ open: (Passphrase) throws -> Value?
    ) throws -> (value: Value, passphrase: Passphrase)? {
        func attempt(_ passphrase: Passphrase) throws -> (value: Value, passphrase: Passphrase)? {
            try open(passphrase).map { ($0, passphrase) }
        }
        if let verifiedPassphrase, let opened = try attempt(verifiedPassphrase) { return opened }
        if let passphraseInFile = try passphraseFromFile() {
            return try passphraseInFile == verifiedPassphrase ? nil : attempt(passphraseInFile)
        }
        guard let prompter else { throw Self.nobodyToAsk }
        var miss = VerificationResult.wrongPassphrase(resemblesPIN: false)
        return try prompter.askHidden(question, isSkippable: isSkippable, whenWrong: miss.message ?? "") {
            miss = VerificationResult(wrongPassphrase: $0)
            return try attempt(Passphrase($0))
        }
    }

    func passphraseFromFile() throws -> Passphrase? { try passphraseFileText().map { try Passphrase($0) } }

    private func passphraseFileText() throws -> Secret? {
        try passphraseFile?.readPassword(as: .passphrase)
    }

    static let nobodyToAsk = Failure(
        "A passphrase is needed, and there is no terminal to ask on.",
        code: .nobodyToAsk, remedy: UnlockRemedy.providePassphrase)
}
