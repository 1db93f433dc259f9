import FobText

/// One app's export. To add one, write a file in Formats and list it below.
protocol ImportFormat: SendableMetatype {
    /// What `--format` takes for it. The first is the format's own name.
    static var names: [String] { get }
    /// What users call it.
    static var title: String { get }

    /// Judges by content, since extensions mislead, and by what only this format has. A list with a common name is no evidence.
    static func recognizes(_ file: ImportFile) -> Bool

    /// Throws for trouble with the whole file. Trouble with one entry is that candidate's, and stops no other.
    static func read(_ file: ImportFile, with context: ImportContext) throws -> [ParsedEntry]

    /// The keys of members that are no leftovers, such as those that hold what an entry used to be.
    static var ignoredFields: Set<String> { get }
    /// Whether it hands each field of its XML to ``ImportContext/leftovers`` by itself.
    static var registersOwnXMLFields: Bool { get }
    /// Whether it takes any file of its sort, which is then unknown if nothing is found in it.
    static var isFallback: Bool { get }
    /// False for a file that some program depends on, which nobody must be told to delete.
    static var isExport: Bool { get }
}

extension ImportFormat {
    static var ignoredFields: Set<String> { [] }
    static var registersOwnXMLFields: Bool { false }
    static var isFallback: Bool { false }
    static var isExport: Bool { true }
}

/// A format whose encrypted files have no signature, so that only the right password shows what they are.
protocol SignaturelessFormat: ImportFormat {
    static func couldBeEncrypted(_ file: ImportFile) -> Bool
    /// The plain file, or `nil` if this is not its password or not its format.
    static func decrypt(_ file: ImportFile, password: [UInt8]) throws -> [UInt8]?
}

extension SignaturelessFormat {
    /// The file's JSON, decrypted if need be.
    static func json(of file: ImportFile, with context: ImportContext) throws -> JSON {
        guard file.json == .null else { return file.json }
        return try context.registeringForLeftovers(
            JSON(parsing: context.unlock(file) { try decrypt(file, password: $0) }))
    }
}

/// In the order in which they are tried: signatures, then structure, then whatever is left.
let importFormats: [any ImportFormat.Type] = [
    FobVaultFile.self, QRImageFormat.self, KeePass.self, FreeOTPBackup.self, Stratum.self, PhoneDatabase.self,
    OTPClient.self,
    OnePassword.self, ProtonPass.self, Raivo.self, ZippedFiles.self,

    CredentialExchange.self, KeePassPasskey.self, Aegis.self, TwoFAS.self, Ente.self, Bitwarden.self,
    Enpass.self,
    Keeper.self, FreeOTP.self, ProtonAuthenticator.self, LastPass.self, Steam.self, Authy.self,
    AuthyDump.self,
    AuthenticatorExtension.self, TwoFAuth.self, Chronos.self, Cotp.self, Nextcloud.self, Duo.self,
    TOTPAuthenticator.self, PSKC.self, FobJSON.self, OpenPGP.self, AndOTP.self, ServerFile.self,

    WebPage.self, GenericDocument.self, EnpassCSV.self, CSVFormat.self, TextNotes.self,
]

extension ImportFile {
    /// The format of a file that came out of another. It cannot be a wrapping too, or a file could nest for ever.
    var innerFormat: (any ImportFormat.Type)? {
        isZIP ? nil : importFormats.first { $0 != OpenPGP.self && $0.recognizes(self) }
    }
}
