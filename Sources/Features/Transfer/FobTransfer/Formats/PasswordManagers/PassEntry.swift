import FobOTP
import FobText
import FobUnicode

/// One entry of a pass store: a password, and then lines of `name: value`. Only its codes are kept, since any other
/// line could be a password.
enum PassEntry {
    /// Whether it has a field as gopass, Browserpass and the first pass-otp write them, beneath a password.
    static func hasCodeField(_ text: [UInt8]) -> Bool {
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
        // A field such as "type" is about the login, and `otp_type` about its codes.
        let parameters = fields.filter { $0.role != nil && ($0.name.stem != $0.name.key || $0.role != .type) }
        let bare = fields.filter { $0.name.meaning == .otp && !$0.value.isEmpty }.map {
            ParsedEntry(
                typedSecret: $0.value, title: title, user: user, parameters: parameters,
                impliedKind: $0.name.impliedKind)
        }
        let item = PasswordManagerItem(
            title: title, user: user, tags: folders, codes: LinkFinder.links(in: text), builtInFields: parameters)
        // The first line is a password, unless it is all that there is.
        let rest = lines.count { !$0.trimmed.isEmpty } == 1 ? lines : Array(lines.dropFirst())
        context.leftovers.register([NamedValue("", rest.joined(separator: "\n"))], of: item)
        return item.entries(besides: bare, with: context)
    }

    private static func fields(in lines: [String]) -> [NamedValue] {
        lines.compactMap { line in
            guard let colon = line.firstIndex(where: { $0 == ":" || $0 == "=" && line != lines.first }) else {
                return nil
            }
            let value = line[colon...].dropFirst().trimmed.filter { $0 != "\"" && $0 != "'" }
            return NamedValue(String(line[..<colon]), value)
        }
    }
}
