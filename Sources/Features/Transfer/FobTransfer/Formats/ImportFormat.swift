import FobText

/// The export format of one app. To add a format, write a file in Formats and list it in ``importFormats``.
protocol ImportFormat: SendableMetatype {
    /// The names by which a user can force this format. The first is the one that reports give.
    static var names: [String] { get }
    /// The format's name for people.
    static var title: String { get }

    /// Whether the file is in this format.
    ///
    /// It goes by content, since extensions mislead, and by what only this format has. A list with a common name, such
    /// as `accounts`, is not enough.
    static func recognizes(_ file: ImportFile) -> Bool

    /// Throws only for a problem with the whole file. A bad entry is returned as skipped, and stops no other.
    static func read(_ file: ImportFile, with context: ImportContext) throws -> [ParsedEntry]

    /// The keys of members that are not searched for leftovers, such as an entry's earlier versions.
    static var ignoredFields: Set<String> { get }
    /// Whether the format itself registers the fields of its XML with ``ImportContext/leftovers``.
    static var registersOwnXMLFields: Bool { get }
    /// Whether the format takes any file of its type. If it finds no entry, the file's format counts as unknown.
    static var isFallback: Bool { get }
    /// Whether the file is only a copy. If some program depends on it, the user must not be told to delete it.
    static var isExport: Bool { get }
}

extension ImportFormat {
    static var name: String { names[0] }
    static var ignoredFields: Set<String> { [] }
    static var registersOwnXMLFields: Bool { false }
    static var isFallback: Bool { false }
    static var isExport: Bool { true }
}

/// A format whose encrypted files have no signature, so that only the right password shows what they are.
protocol SignaturelessFormat: ImportFormat {
    static func couldBeEncrypted(_ file: ImportFile) -> Bool
    /// Returns the decrypted file, or `nil` if the password is wrong or the file is in another format.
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

/// All formats, in the order in which they are tried: by signature, by structure, and then the generic ones.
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
    /// The format of a file that was inside another. It cannot be ZIP or OpenPGP too, or files could nest without end.
    var innerFormat: (any ImportFormat.Type)? {
        isZIP ? nil : importFormats.first { $0 != OpenPGP.self && $0.recognizes(self) }
    }
}
