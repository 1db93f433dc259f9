import FobOTP
import FobSupport
import FobVault

/// Gets the key to a vault, from the passphrase file or by asking.
package final class Session {
    package let store: VaultStore
    /// `nil` where nobody may be asked.
    package let prompter: (any Prompter)?
    private let passphraseFile: Path?
    /// What is known to be the user's passphrase, so that one command asks for it once.
    private var known: Passphrase?

    package init(store: VaultStore, passphraseFile: Path?, prompter: (any Prompter)?) {
        self.store = store
        self.passphraseFile = passphraseFile
        self.prompter = passphraseFile == nil ? prompter : nil
    }

    package var canUnlock: Bool { passphraseFile != nil || prompter != nil }

    package func unlock() throws -> Vault { try authenticate().vault }

    /// Unlocks by passphrase. Whatever reveals a secret or changes a way in goes through here.
    package func authenticate() throws -> (vault: Vault, passphrase: Passphrase) {
        let header = try store.read(.header).header
        guard let (key, passphrase) = try key(for: header, asking: "Passphrase") else {
            let source = passphraseFile == nil ? "" : " in FOB_PASSPHRASE_FILE"
            throw Failure(
                "Wrong passphrase\(source). If you have forgotten it, run 'fob recover'.", reason: .locked)
        }
        known = passphrase
        return (Vault(store: store, key: key), passphrase)
    }

    package func create() throws -> (Vault, RecoveryCode) {
        try store.checkIsNew()
        return try store.create(passphrase: newPassphrase())
    }

    /// A passphrase to set: from `file`, else from the passphrase file, else typed twice.
    package func newPassphrase(from file: Path? = nil) throws -> Passphrase {
        let typed =
            try file?.readPassword() ?? passphraseFile.map(Self.read) ?? prompter?.askNew("passphrase")
        guard let typed else { throw Self.nobodyToAsk }
        return try newPassphrase(typed)
    }

    package func newPassphrase(_ typed: Secret) throws -> Passphrase {
        let passphrase = try Passphrase(typed)
        guard !passphrase.isEmpty else {
            throw Failure("The passphrase cannot be empty. Put it on the first line of the file or input.")
        }
        if passphrase.isShort {
            prompter?.tell(
                "That passphrase is short. Five random words are far harder to guess; 'fob passwd' changes it."
            )
        }
        return passphrase
    }

    /// The key of another vault file, if it is a copy of this vault or opens with the passphrase file.
    package func ownKey(for header: Header) throws -> DataKey? {
        if (try? store.read(.header))?.header.vaultID == header.vaultID {
            let vault = try unlock()
            if let key = try vault.records().key(for: header, current: vault.key) { return key }
        }
        return try passphraseFile.flatMap { try header.dataKey(passphrase: Passphrase(Self.read($0))) }
    }

    /// The data key of any vault file, or `nil` if the user's passphrase is not the one for it.
    func key(for header: Header, asking question: String) throws -> (DataKey, Passphrase)? {
        func attempt(_ passphrase: Passphrase) throws -> (DataKey, Passphrase)? {
            try header.dataKey(passphrase: passphrase).map { ($0, passphrase) }
        }
        if let known, let opened = try attempt(known) { return opened }
        if let passphraseFile { return try attempt(Passphrase(Self.read(passphraseFile))) }
        guard let prompter else { throw Self.nobodyToAsk }
        return try prompter.askHidden(question, whenWrong: "Wrong passphrase. Try again.") {
            try attempt(Passphrase($0))
        }
    }

    private static func read(_ passphraseFile: Path) throws -> Secret {
        try passphraseFile.readPassword(called: "FOB_PASSPHRASE_FILE")
    }

    private static let nobodyToAsk = Failure(
        "A passphrase is needed, and there is no terminal to ask on. Use one, or set FOB_PASSPHRASE_FILE.",
        reason: .locked)
}
