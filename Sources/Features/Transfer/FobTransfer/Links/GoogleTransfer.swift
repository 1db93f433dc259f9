import FobOTP
import FobText
import FobVault

/// Reads and writes Google Authenticator's `otpauth-migration` links.
enum GoogleTransfer {
    static let scheme = "otpauth-migration:"

    /// The field numbers of the payload's protocol buffer.
    private enum Payload {
        static let account: UInt64 = 1
        static let version: UInt64 = 2
        static let partCount: UInt64 = 3
        static let partIndex: UInt64 = 4
        static let batch: UInt64 = 5
    }

    /// The field numbers of each account's protocol buffer.
    private enum Account {
        static let secret: UInt64 = 1
        static let label: UInt64 = 2
        static let issuer: UInt64 = 3
        static let algorithm: UInt64 = 4
        static let digits: UInt64 = 5
        static let type: UInt64 = 6
        static let counter: UInt64 = 7
    }

    // The values of the payload's enums, by number. Number 0 means the default.
    private static let algorithms = ["SHA1", "SHA1", "SHA256", "SHA512"]
    private static let digits = ["6", "6", "8"]
    private static let types = ["totp", "hotp", "totp"]

    static func read(_ link: String, progress: inout GoogleTransferProgress) throws -> [ParsedEntry] {
        let payload = try payload(of: link)
        let accounts = try payload.repeated(Payload.account).map(ProtocolBuffer.init)
        let partCount = payload.number(Payload.partCount)
        let partIndex = payload.number(Payload.partIndex)
        guard !accounts.isEmpty, partCount <= 10_000 else { throw ImportFileError.truncated }
        // The version and the part count come last, so a link that is cut between two accounts lacks them.
        if payload.number(Payload.version) == 0, partCount == 0 { progress.mayBeTruncated = true }
        if partCount > 1 {
            progress.record(part: partIndex, of: partCount, batch: payload.number(Payload.batch))
        }
        return accounts.map { account in
            func value(of field: UInt64, among values: [String]) -> String {
                values.dropFirst(Int(clamping: account.number(field))).first ?? "unknown"
            }
            var entry = ParsedEntry(label: account.text(Account.label), issuer: account.text(Account.issuer))
            {
                try Generator(
                    type: value(of: Account.type, among: types),
                    secret: Secret(account.bytes(Account.secret)),
                    algorithm: value(of: Account.algorithm, among: algorithms),
                    digits: value(of: Account.digits, among: digits),
                    counter: String(Int64(bitPattern: account.number(Account.counter))))
            }
            entry.transferPart = Int(clamping: partIndex)
            return entry
        }
    }

    private static func payload(of link: String) throws -> ProtocolBuffer {
        // Any question mark counts as the start of a parameter, so a link with a damaged prefix still works.
        let query = link.utf8.map { $0 == UInt8(ascii: "?") ? UInt8(ascii: "&") : $0 }
        let data = FormCoding.fields(in: query, plusIsSpace: false).first { $0.name == "data" }?.value ?? ""
        // The data is base64, so a space in it was a plus sign before another program decoded the link.
        return try ProtocolBuffer(parsing: String(data.map { $0 == " " ? "+" : $0 }).base64Bytes())
    }

    /// Encodes an account for Google's app, or returns `nil` if that app would make other codes for it.
    static func encode(_ details: AccountDetails) -> [UInt8]? {
        let generator = details.generator
        let hasSupportedPeriod = generator.period == nil || generator.period == 30
        let hasSupportedCounter = (generator.counter ?? 0) <= Int64.max
        guard hasSupportedPeriod, hasSupportedCounter,
            let type = types.lastIndex(of: generator.kind.rawValue),
            let digits = digits.lastIndex(of: String(generator.digits)),
            let algorithm = algorithms.lastIndex(of: generator.algorithm.rawValue)
        else { return nil }
        // A reader takes the text before a colon as the issuer, so a name with a colon needs the issuer in front.
        let label =
            details.name.unicodeScalars.contains(":") ? "\(details.issuer):\(details.name)" : details.name
        var bytes = ProtocolBuffer.field(Account.secret, bytes: generator.secret.revealBytes())
        bytes += ProtocolBuffer.field(Account.label, bytes: Array(label.utf8))
        bytes += ProtocolBuffer.field(Account.issuer, bytes: Array(details.issuer.utf8))
        bytes += ProtocolBuffer.field(Account.algorithm, number: UInt64(algorithm))
        bytes += ProtocolBuffer.field(Account.digits, number: UInt64(digits))
        bytes += ProtocolBuffer.field(Account.type, number: UInt64(type))
        if let counter = generator.counter { bytes += ProtocolBuffer.field(Account.counter, number: counter) }
        return bytes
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
