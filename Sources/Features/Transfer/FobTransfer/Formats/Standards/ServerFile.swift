import FobOTP
import FobText
import FobUnicode

/// The files that a server checks codes against: PAM's `.google_authenticator`, and OATH Toolkit's `users.oath`.
enum ServerFile: ImportFormat {
    static let names = ["pam", "users-oath"]
    static let title = "Server login file"
    static let isExport = false

    /// These options are about which codes the server accepts, and not about how they are made.
    private static let serverOptions = [
        "RATE_LIMIT", "WINDOW_SIZE", "DISALLOW_REUSE", "TIME_SKEW", "RESETTING_TIME_SKEW", "TOTP_AUTH",
        "LAST",
    ]

    static func recognizes(_ file: ImportFile) -> Bool {
        let start = lines(in: file.utf8?.prefix(65_536))
        guard let firstLine = start.first else { return false }
        return isPAM(start) || isUserLine(words(in: firstLine))
    }

    static func read(_ file: ImportFile, with context: ImportContext) throws -> [ParsedEntry] {
        try file.checkForLostText()
        let lines = lines(in: file.utf8?[...])
        try ParsedEntry.checkCount(lines.count)
        return isPAM(lines) ? [pamEntry(lines)] : lines.map { userEntry(words(in: $0)) }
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

    private static func isUserLine(_ words: [String]) -> Bool {
        words.count >= 4 && (words[0] == "HOTP" || words[0].hasPrefix("HOTP/"))
            && (try? Secret(hex: words[3])) != nil
    }

    /// PAM's file has the secret, then options that start with a quotation mark, and then emergency codes.
    private static func pamEntry(_ lines: [String]) -> ParsedEntry {
        let options = lines.filter { $0.hasPrefix("\" ") }.map { line in
            let words = words(in: String(line.dropFirst(2)))
            return NamedValue(words.first ?? "", words.dropFirst().first ?? "")
        }
        let fields = options.filter { option in !serverOptions.contains(where: option.name.text.hasPrefix) }
        let emergencyCodes = lines.dropFirst().filter { !$0.hasPrefix("\"") }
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

    /// A line of `users.oath` is `HOTP/T30/6 user pin secret`. A login appends its counter, its code and its time.
    private static func userEntry(_ words: [String]) -> ParsedEntry {
        ParsedEntry(issuer: "", name: words.count >= 4 ? words[1] : "") {
            guard words.count >= 4 else { throw SkipReason.damaged("The line has too few fields.") }
            guard let match = words[0].wholeMatch(of: /HOTP(?:\/(?:E|T(\d+))(?:\/(\d+))?)?/) else {
                throw OTPError.unsupportedType
            }
            let secret = try Secret(hex: words[3])
            let digits = String(match.2 ?? "")
            if let period = match.1 {
                return try Generator(secret: secret, digits: digits, period: String(period))
            }
            guard let stored = UInt64(words.dropFirst(4).first ?? "0") else { throw OTPError.invalidCounter }
            // After a login, the stored counter is the one that was just used.
            let hasLoggedIn = words.count > 5
            let next = hasLoggedIn ? stored.addingSaturating(1) : stored
            return try Generator(type: "hotp", secret: secret, digits: digits, counter: String(next))
        }
    }
}
