/// One app's export. To add one, write a file in Formats and list it below.
protocol ImportFormat: SendableMetatype {
    /// What `--format` takes for it. The first is the format's own name.
    static var names: [String] { get }

    /// Judges by content, since extensions mislead.
    static func recognises(_ file: ImportFile) -> Bool

    /// Throws for trouble with the whole file. Trouble with one entry is that candidate's, and stops no other.
    static func read(_ file: ImportFile, with reading: Reading) throws -> [Candidate]
}

/// In the order in which they are tried: signatures, then structure, then guesses.
let importFormats: [any ImportFormat.Type] = [
    FobVaultFile.self, Picture.self, KeePass.self, FreeOTPBackup.self, Stratum.self, OnePassword.self,
    ProtonPass.self,
    Raivo.self, ZippedFiles.self, CredentialExchange.self, KeePassPasskey.self, Aegis.self, TwoFAS.self,
    Ente.self, Bitwarden.self, FreeOTP.self,
    ProtonAuthenticator.self,
    LastPass.self, Steam.self, Authy.self, FobJSON.self, PasswordTable.self, LinkList.self, OpenPGP.self,
    AndOTP.self,
]

extension ImportFile {
    /// The format of a file that came out of another. It cannot be a wrapping too, or a file could nest for ever.
    var innerFormat: (any ImportFormat.Type)? {
        isZIP ? nil : importFormats.first { $0 != OpenPGP.self && $0.recognises(self) }
    }
}
