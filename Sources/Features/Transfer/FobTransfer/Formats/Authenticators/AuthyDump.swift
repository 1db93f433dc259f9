import FobOTP
import FobText

/// The files that third-party tools extract from Authy: a list from its desktop app, or the tokens of its phone app.
enum AuthyDump: ImportFormat {
    static let names = ["authy-dump"]
    static let title = "Authy dump"

    private static let tokensKey = "decrypted_authenticator_tokens"

    static func recognizes(_ file: ImportFile) -> Bool {
        file.json[tokensKey].isArray
            || file.json.items.contains { Set($0.members.map(\.key)) == ["name", "secret", "uri"] }
    }

    static func read(_ file: ImportFile, with context: ImportContext) throws -> [ParsedEntry] {
        guard file.json.has(tokensKey) else {
            // The digits and the period are only in the link.
            return file.json.items.map { entry in
                ParsedEntry(fields: context.fieldNames.fields(of: entry), titleIsLabel: true, with: context)
                    ?? ParsedEntry(issuer: "", name: entry["name"].string) { throw OTPError.missingSecret }
            }
        }
        return file.json[tokensKey].items.map { token in
            let (issuer, name) = OTPAuthURI.split(label: token["name"].string, issuer: token["issuer"].string)
            let fields = context.fieldNames.fields(of: token)
            return ParsedEntry(
                typedSecret: token["decrypted_seed"].string, title: issuer, user: name, parameters: fields
            ).checked {
                // Authy's own tokens change every 10 seconds and others every 30, and this file does not say which.
                guard $0.digits == 7, !fields.contains(where: { $0.role == .period }) else { return }
                throw SkipReason(
                    .unsupportedParameter,
                    "It has 7 digits, and the file does not say whether a code lasts 10 seconds or 30.")
            }
        }
    }
}
