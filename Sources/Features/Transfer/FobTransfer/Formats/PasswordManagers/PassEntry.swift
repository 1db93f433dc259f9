import FobOTP
import FobText
import FobUnicode

/// One entry of a pass store: a password, and then lines of `name: value`.
///
/// The lines are never imported as a note, since any of them could be a password.
enum PassEntry {
    /// Whether the text has one secret in a field, as gopass, Browserpass and early pass-otp write it.
    static func hasOTPField(_ text: [UInt8]) -> Bool {
        let lines = TextFile.lines(String(decoding: text, as: UTF8.self)).filter { !$0.trimmed.isEmpty }
        return fields(in: lines).count { $0.name.meaning == .otp } == 1
            && lines.count { NoteLine($0).secret != nil } <= 2
    }

    static func entries(in text: [UInt8], title: String, folders: [String], with context: ImportContext)
        -> [ParsedEntry]
    {
        let lines = TextFile.lines(String(decoding: text, as: UTF8.self))
        let fields = fields(in: lines.filter { LinkFinder.ranges(in: Array($0.utf8)[...]).isEmpty })
        let user = fields[.user] ?? ""
        let parameters = fields.filter { field in
            // A plain "type" is about the login. Only a prefixed one, such as `otp_type`, is about its codes.
            let isLoginType = field.role == .type && field.name.stem == field.name.key
            return field.role != nil && !isLoginType
        }
        let fieldEntries = fields.filter { $0.name.meaning == .otp && !$0.value.isEmpty }.map {
            ParsedEntry(
                typedSecret: $0.value, title: title, user: user, parameters: parameters,
                impliedKind: $0.name.impliedKind)
        }
        let item = PasswordManagerItem(
            title: title, user: user, tags: folders,
            urls: fields.filter { $0.name.meaning == .address }.map(\.value),
            otpValues: LinkFinder.links(in: text),
            builtInFields: parameters, customFields: fields.filter(\.holdsBackupCodes))
        // The first line is a password, unless it is the only line.
        let rest = lines.count { !$0.trimmed.isEmpty } == 1 ? lines : Array(lines.dropFirst())
        context.leftovers.register([NamedValue("", rest.joined(separator: "\n"))], of: item)
        return item.entries(besides: fieldEntries, with: context)
    }

    private static func fields(in lines: [String]) -> [NamedValue] {
        lines.compactMap { line in
            // An equals sign in the first line is part of the password.
            guard let colon = line.firstIndex(where: { $0 == ":" || ($0 == "=" && line != lines.first) })
            else {
                return nil
            }
            let value = line[colon...].dropFirst().trimmed.filter { $0 != "\"" && $0 != "'" }
            return NamedValue(String(line[..<colon]), value)
        }
    }
}
