import FobLinux
import FobText

/// A question that ssh hands to its askpass program.
///
/// OpenSSH starts each question from a server with `(user@host) `. The server chooses all the text after that.
package struct SSHPrompt: Equatable, Sendable {
    /// Whom ssh is signing in, and where. The host is the one after `HostName`, or else the `HostKeyAlias`.
    package struct Login: Equatable, Sendable {
        package let user: String
        package let host: String

        package init(user: String, host: String) {
            self.user = user
            self.host = host
        }
    }

    package enum Kind: Equatable, Sendable {
        case verificationCode(Login)
        /// A password, a passphrase, a PIN, or any other question from a server.
        case secret
        /// ssh's own question, such as whether to trust a host key. The answer is a word.
        case yesOrNo
        /// ssh's command line, which `~C` opens.
        case command
        /// Whether to allow something, such as the use of a key. The answer is the exit status.
        case permission
        /// A message that needs no answer. ssh ends the program when the message no longer applies.
        case notice
    }

    package let kind: Kind
    /// The text to show. Every line from a server has ssh's prefix, so that none can pass for a question of Fob's.
    package let lines: [String]

    package init(_ text: String, environment: Environment) {
        let serverQuestion = Self.split(text)
        kind =
            switch environment["SSH_ASKPASS_PROMPT"] {
            case "confirm": .permission
            case "none": .notice
            default: serverQuestion.map(Self.kindOfServerQuestion) ?? Self.kindOfOwnQuestion(text)
            }
        let prefix = serverQuestion.map { "(\($0.login)) " } ?? ""
        let lines = (serverQuestion?.question ?? text).split(whereSeparator: \.isNewline)
        self.lines = (lines.isEmpty ? [""] : lines).map { (prefix + $0).escapingControlCharacters }
    }

    /// Splits by bytes, because a combining character from the server would merge with the end of the prefix.
    private static func split(_ text: String) -> (login: String, question: String)? {
        let bytes = Array(text.utf8)
        guard bytes.first == UInt8(ascii: "("), let end = bytes.firstRange(of: ") ".utf8) else { return nil }
        return (
            String(decoding: bytes[1..<end.lowerBound], as: UTF8.self),
            String(decoding: bytes[end.upperBound...], as: UTF8.self)
        )
    }

    private static func kindOfServerQuestion(login: String, question: String) -> Kind {
        // The question must be this and nothing more. It then has no "@", so the last "@" is the one that ssh
        // wrote, even if a crafted URL has put a whole false prefix in the user name.
        let asksOnlyForCode = question.trimmed.lowercased() == "verification code:"
        let parts = login.unicodeScalars.split(separator: "@", omittingEmptySubsequences: false).map(
            String.init)
        guard asksOnlyForCode, parts.count > 1, let host = parts.last, isPlainHost(host) else {
            return .secret
        }
        return .verificationCode(
            Login(user: parts.dropLast().joined(separator: "@"), host: host.lowercased()))
    }

    /// Whether this is a name or an IP address, with no port, path or anything else that a comparison might drop.
    private static func isPlainHost(_ host: String) -> Bool {
        let isIPv6 = host.count { $0 == ":" } > 1 && host.allSatisfy { $0.isHexDigit || ":.".contains($0) }
        let isName = host.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || "-_.".contains($0)) }
        return !host.isEmpty && (isName || isIPv6)
    }

    private static func kindOfOwnQuestion(_ text: String) -> Kind {
        let text = text.trimmed
        if text == "ssh>" { return .command }
        let endings = ["(yes/no)?", "(yes/no/[fingerprint])?", "(yes/no):"]
        return endings.contains(where: text.hasSuffix) || text.hasPrefix("Please type 'yes'")
            ? .yesOrNo : .secret
    }
}
