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
                typedSecret: token["decrypted_seed"].string, title: issuer.nonBlank ?? service(of: token),
                user: name, parameters: fields
            ).checked {
                // Authy's own tokens change every 10 seconds and others every 30, and this file does not say which.
                guard $0.digits == 7, !fields.contains(where: { $0.role == .period }) else { return }
                throw SkipReason(
                    .unsupportedParameter,
                    "It has 7 digits, and the file does not say whether a code lasts 10 seconds or 30.",
                    remedy: .addAuthyPeriod)
            }
        }
    }

    /// Some tools write only names and secrets. Such a list cannot be told from another app's, so it gets a warning.
    static func warnIfParametersMayBeMissing(in file: ImportFile, with context: ImportContext) {
        let items = file.json.items
        guard !items.isEmpty, items.allSatisfy({ Set($0.members.map(\.key)) == ["name", "secret"] }) else {
            return
        }
        context.warn(
            Message("\(file.name) has only names and secrets, so every code gets 6 digits and 30 seconds.")
                .suggesting(ImportFileRemedy.addAuthyDigitsAndPeriod))
    }

    /// The service whose logo a token has, unless its name already says that.
    ///
    /// Many tokens have no issuer and only an email address for a name, so that Authy tells them apart by their logos.
    private static func service(of token: JSON) -> String {
        // The plain logos are named "authenticator", "authenticator_blue" and so on.
        let logo = [token["logo"], token["account_type"]].map(\.string).first {
            !$0.isEmpty && !$0.hasPrefix("authenticator")
        }
        let words = (logo ?? "").lowercased().split { $0 == "_" || $0 == " " }
        guard let first = words.first, !token["name"].string.lowercased().contains(first) else { return "" }
        return words.map { $0.prefix(1).uppercased() + $0.dropFirst() }.joined(separator: " ")
    }
}
