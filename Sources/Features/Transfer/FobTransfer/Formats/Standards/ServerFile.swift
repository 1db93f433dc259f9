import FobOTP
import FobText
import FobUnicode

/// What a server checks codes against: PAM's `.google_authenticator`, and OATH Toolkit's `users.oath`.
enum ServerFile: ImportFormat {
    static let names = ["pam", "users-oath"]
    static let title = "Server login file"
    static let isExport = false

    /// These are about which codes the server accepts, and not about how they are made.
    private static let serverOptions = [
        "RATE_LIMIT", "WINDOW_SIZE", "DISALLOW_REUSE", "TIME_SKEW", "RESETTING_TIME_SKEW", "TOTP_AUTH",
        "LAST",
    ]

    static func recognizes(_ file: ImportFile) -> Bool {
        let start = lines(in: file.utf8?.prefix(65_536))
        return isPAM(start) || start.first.map { isUser(words(in: $0)) } == true
    }

    static func read(_ file: ImportFile, with context: ImportContext) throws -> [ParsedEntry] {
        let lines = lines(in: file.utf8?[...])
        try ParsedEntry.checkCount(lines.count)
        return isPAM(lines) ? [pam(lines)] : lines.map { user(words(in: $0)) }
    }

    private static func lines(in text: ArraySlice<UInt8>?) -> [String] {
        TextFile.lines(String(decoding: text ?? [], as: UTF8.self)).map(\.trimmed).filter {
            !$0.isEmpty && !$0.hasPrefix("#")
        }
    }

    private static func words(in line: String) -> [String] {
        line.split(whereSeparator: \.isWhitespace).map(String.init)
    }

    private static func isPAM(_ lines: [String]) -> Bool {
        lines.count >= 2 && lines[1].hasPrefix("\" ") && SecretHeuristics.looksLikeSecret(lines[0])
    }

    private static func isUser(_ words: [String]) -> Bool {
        words.count >= 4 && (words[0] == "HOTP" || words[0].hasPrefix("HOTP/"))
            && (try? Secret(hex: words[3])) != nil
    }

    /// The secret, options that start with a quotation mark, and emergency codes.
    private static func pam(_ lines: [String]) -> ParsedEntry {
        let options = lines.filter { $0.hasPrefix("\" ") }.map {
            words(in: String($0.dropFirst(2))) + ["", ""]
        }
        let emergencyCodes = lines.dropFirst().filter { !$0.hasPrefix("\"") }
        let fields = options.filter { option in !serverOptions.contains(where: option[0].hasPrefix) }.map {
            NamedValue($0[0], $0[1])
        }
        let isHOTP = fields.contains { $0.role == .counter }
        return ParsedEntry(
            issuer: "", name: "", secret: lines[0], fields: fields, impliedKind: isHOTP ? .hotp : .totp
        ).checked { _ in
            if let unknown = fields.first(where: { $0.role == nil }) {
                throw OTPError.unsupportedParameter(unknown.name.text)
            }
        }.with(
            note: emergencyCodes.isEmpty ? "" : "Emergency codes:\n" + emergencyCodes.joined(separator: "\n"))
    }

    /// `HOTP/T30/6 user pin secret`, and after a login its counter, its code and its time.
    private static func user(_ words: [String]) -> ParsedEntry {
        ParsedEntry(issuer: "", name: words.count >= 4 ? words[1] : "") {
            guard words.count >= 4 else { throw SkipReason.damaged("The line has too few fields.") }
            guard let match = words[0].wholeMatch(of: /HOTP(?:\/(?:E|T(\d+))(?:\/(\d+))?)?/) else {
                throw OTPError.unsupportedType
            }
            let (secret, digits) = (try Secret(hex: words[3]), String(match.2 ?? ""))
            if let period = match.1 {
                return try Generator(secret: secret, digits: digits, period: String(period))
            }
            guard let last = UInt64(words.dropFirst(4).first ?? "0") else { throw OTPError.invalidCounter }
            let next = words.count > 5 ? last.addingSaturating(1) : last
            return try Generator(type: "hotp", secret: secret, digits: digits, counter: String(next))
        }
    }
}
