import FobOTP
import FobText
import FobVault

/// Google Authenticator's `otpauth-migration` links, in both directions.
enum GoogleTransfer {
    static let scheme = "otpauth-migration:"

    private enum Payload {
        static let (account, version, partCount, partIndex, batch): (UInt64, UInt64, UInt64, UInt64, UInt64) =
            (1, 2, 3, 4, 5)
    }

    private enum Account {
        static let (secret, label, issuer, algorithm): (UInt64, UInt64, UInt64, UInt64) = (1, 2, 3, 4)
        static let (digits, type, counter): (UInt64, UInt64, UInt64) = (5, 6, 7)
    }

    /// Each by its number in the payload, where 0 is the default.
    private static let algorithms = ["SHA1", "SHA1", "SHA256", "SHA512"]
    private static let digits = ["6", "6", "8"]
    private static let types = ["totp", "hotp", "totp"]

    static func read(_ link: String, tally: inout GoogleTransferProgress) throws -> [ParsedEntry] {
        let payload = try payload(of: link)
        let accounts = try payload.repeated(Payload.account).map(ProtocolBuffer.init)
        let (batch, count) = (payload.number(Payload.batch), payload.number(Payload.partCount))
        guard !accounts.isEmpty, count <= 10_000 else { throw ImportFileError.truncated }
        // The numbers come last, so a link that is cut between two accounts lacks them.
        if payload.number(Payload.version) == 0, count == 0 { tally.mayBeCut = true }
        if count > 1 { tally.note(payload.number(Payload.partIndex), of: count, in: batch) }
        return accounts.map { account in
            func choice(_ field: UInt64, of options: [String]) -> String {
                options.dropFirst(Int(clamping: account.number(field))).first ?? "unknown"
            }
            var candidate = ParsedEntry(
                label: account.text(Account.label), issuer: account.text(Account.issuer)
            ) {
                try Generator(
                    type: choice(Account.type, of: types), secret: Secret(account.bytes(Account.secret)),
                    algorithm: choice(Account.algorithm, of: algorithms),
                    digits: choice(Account.digits, of: digits),
                    counter: String(Int64(bitPattern: account.number(Account.counter))))
            }
            candidate.transferPart = Int(clamping: payload.number(Payload.partIndex))
            return candidate
        }
    }

    private static func payload(of link: String) throws -> ProtocolBuffer {
        // Not `OTPAuthComponents`: here a plus is a plus, and a space is one that something has mangled.
        let parameters = link.utf8.split { $0 == UInt8(ascii: "?") || $0 == UInt8(ascii: "&") }
        let escaped = parameters.first { $0.starts(with: "data=".utf8) }.map { Array($0.dropFirst(5)) } ?? []
        let text = PercentCoding.decode(escaped).map { $0 == " " ? "+" : $0 }
        return try ProtocolBuffer(parsing: String(text).base64Bytes())
    }

    /// An account as Google's app takes it, or `nil` if that would change its codes.
    static func encode(_ entry: AccountDetails) -> [UInt8]? {
        let generator = entry.generator
        guard let type = types.lastIndex(of: generator.kind.rawValue),
            let digits = digits.lastIndex(of: String(generator.digits)),
            let algorithm = algorithms.lastIndex(of: generator.algorithm.rawValue),
            generator.period ?? 30 == 30,
            generator.counter ?? 0 <= Int64.max
        else { return nil }
        // A reader takes what stands before a colon for the issuer.
        let label = entry.name.unicodeScalars.contains(":") ? "\(entry.issuer):\(entry.name)" : entry.name
        let strings = [
            (Account.secret, generator.secret.revealBytes()), (Account.label, Array(label.utf8)),
            (Account.issuer, Array(entry.issuer.utf8)),
        ]
        let numbers = [
            (Account.algorithm, UInt64(algorithm)), (Account.digits, UInt64(digits)),
            (Account.type, UInt64(type)),
        ]
        return strings.flatMap { ProtocolBuffer.field($0, bytes: $1) }
            + numbers.flatMap { ProtocolBuffer.field($0, number: $1) }
            + (generator.counter.map { ProtocolBuffer.field(Account.counter, number: $0) } ?? [])
    }

    static func link(accounts: [[UInt8]], part: Int, of count: Int, batch: Int32) -> String {
        let numbers = [
            (Payload.version, 1), (Payload.partCount, count), (Payload.partIndex, part),
            (Payload.batch, Int(batch)),
        ]
        let payload =
            accounts.flatMap { ProtocolBuffer.field(Payload.account, bytes: $0) }
            + numbers.flatMap { ProtocolBuffer.field($0, number: UInt64(truncatingIfNeeded: $1)) }
        return "\(scheme)//offline?data=\(PercentCoding.encode(Base64.encode(payload)))"
    }
}
