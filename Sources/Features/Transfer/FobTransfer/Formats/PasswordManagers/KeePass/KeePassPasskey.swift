import FobText
import FobUnicode
import FobVault

/// The `.passkey` file that KeePassXC exports.
enum KeePassPasskey: ImportFormat {
    static let names = ["keepassxc-passkey"]
    static let title = "KeePassXC passkey"

    static func recognizes(_ file: ImportFile) -> Bool {
        file.json.has("relyingParty") && file.json.has("privateKey")
    }

    static func read(_ file: ImportFile, with context: ImportContext) throws -> [ParsedEntry] {
        let names = [
            "RELYING_PARTY": "relyingParty", "USERNAME": "username", "CREDENTIAL_ID": "credentialId",
            "USER_HANDLE": "userHandle", "PRIVATE_KEY_PEM": "privateKey",
        ]
        return [entry(with: context) { names[$0].map { file.json[$0].string } }]
    }

    /// The passkey of a database's entry, if it has one.
    static func entries(in fields: [String: String], with context: ImportContext) -> [ParsedEntry] {
        fields["KPEX_PASSKEY_PRIVATE_KEY_PEM"] == nil
            ? [] : [entry(with: context) { fields["KPEX_PASSKEY_" + $0] }]
    }

    private static func entry(with context: ImportContext, field: (String) -> String?) -> ParsedEntry {
        let site = field("RELYING_PARTY") ?? ""
        let user = field("USERNAME") ?? ""
        return ParsedEntry(passkeyFor: site, user: user) {
            // The key is base64 between the marker lines of PEM, which may be indented or absent.
            let pemLines = TextFile.lines(field("PRIVATE_KEY_PEM") ?? "")
            let key = pemLines.filter { !$0.trimmed.hasPrefix("-----") }.joined()
            var passkey = try Passkey(
                credentialID: field("CREDENTIAL_ID") ?? field("GENERATED_USER_ID") ?? "", rpID: site,
                userHandle: field("USER_HANDLE") ?? "", userName: user,
                displayName: "", key: key)
            // Before version 2.7.12, KeePassXC stored no backup flags, and told sites that both were off.
            passkey.isBackupEligible = field("FLAG_BE")?.isTruthy ?? false
            passkey.isBackedUp = passkey.isBackupEligible && (field("FLAG_BS")?.isTruthy ?? false)
            if field("PRF")?.nonBlank != nil {
                context.summary.countNotImported(1, .passkeyPRFSecret)
                context.warn(
                    "The passkey for \(passkey.label) is imported without its PRF secret, which its site may use to encrypt your data."
                )
            }
            if field("FLAG_BE") == nil {
                let warning: Message = "KeePassXC did not record a passkey's backup flags, so they are off."
                context.warn(warning.suggesting(TransferRemedy.turnOnBackupFlags))
            }
            return passkey
        }
    }
}
