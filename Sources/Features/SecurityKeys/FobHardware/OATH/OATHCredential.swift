import FobOTP

/// An account on a key.
///
/// The key knows an account only by its id. By the convention of Yubico's apps, that is `[period/][issuer:]name`.
public struct OATHCredential: Hashable, Sendable {
    /// The id as the key stores it, which need not be UTF-8.
    public let id: [UInt8]
    /// The hash that the codes are calculated with.
    public let algorithm: Algorithm
    /// How many seconds a code lasts, or `nil` for HOTP.
    public let period: UInt64?
    /// The site or service. It is empty if the id names none.
    public let issuer: String
    /// The username.
    public let name: String
    /// The period as the id spells it, with its slash.
    private let periodPrefix: [UInt8]

    static let maximumIDLength = 64
    /// The period of an account whose id gives none.
    static let defaultPeriod: UInt64 = 30

    /// Reads an id as a key lists it. `id` may be `Data` or an array.
    public init(id bytes: some Sequence<UInt8>, isTimeBased: Bool, algorithm: Algorithm) {
        let id = Array(bytes)
        self.id = id
        self.algorithm = algorithm

        let digits = id.prefix { (UInt8(ascii: "0")...UInt8(ascii: "9")).contains($0) }
        let startsWithPeriod = !digits.isEmpty && id.dropFirst(digits.count).first == UInt8(ascii: "/")
        if isTimeBased, startsWithPeriod {
            periodPrefix = Array(id.prefix(digits.count + 1))
            // A period that overflows becomes 0, for which no code is calculated.
            period = UInt64(String(decoding: digits, as: UTF8.self)) ?? 0
        } else {
            periodPrefix = []
            period = isTimeBased ? Self.defaultPeriod : nil
        }

        let label = id.dropFirst(periodPrefix.count)
        if let colon = label.firstIndex(of: UInt8(ascii: ":")), colon > label.startIndex {
            issuer = String(decoding: label[..<colon], as: UTF8.self)
            name = String(decoding: label[(colon + 1)...], as: UTF8.self)
        } else {
            issuer = ""
            name = String(decoding: label, as: UTF8.self)
        }
    }

    /// The credential that `account` would become on a key. Throws if no key can store it unchanged.
    public init(_ account: OTPAuthURI) throws(KeyError) {
        let generator = account.generator
        guard generator.kind.isStandard || generator.kind == .steam else {
            throw .unsupported("\(generator.kind.rawValue) codes")
        }
        guard generator.kind == .steam || (6...8).contains(generator.digits) else {
            throw .unsupported("codes of \(generator.digits) digits")
        }
        if let counter = generator.counter, counter > UInt32.max { throw .unsupported("a counter that high") }
        // A key stores 64 bytes, and HMAC-SHA-512 hashes a secret down only if it has more than 128.
        if generator.algorithm == .sha512, (65...128).contains(generator.secret.count) {
            throw .unsupported("a secret that long")
        }
        let periodPrefix = generator.period.flatMap { $0 == Self.defaultPeriod ? nil : "\($0)/" } ?? ""
        try self.init(
            periodPrefix: Array(periodPrefix.utf8), issuer: account.issuer, name: account.name,
            period: generator.period, algorithm: generator.algorithm, isSteam: generator.kind == .steam)
    }

    private init(
        periodPrefix: [UInt8], issuer: String, name: String, period: UInt64?, algorithm: Algorithm,
        isSteam: Bool
    ) throws(KeyError) {
        let id = periodPrefix + (issuer.isEmpty ? name : "\(issuer):\(name)").utf8
        guard id.count <= Self.maximumIDLength else { throw .nameTooLong(bytes: id.count) }
        self.init(id: id, isTimeBased: period != nil, algorithm: algorithm)
        let hasLabel = id.count > periodPrefix.count
        // An id that reads back with another period, or as Steam's, would give wrong codes.
        let readsBackUnchanged =
            self.issuer == issuer && self.name == name && self.period == period && self.isSteam == isSteam
        guard hasLabel, readsBackUnchanged else { throw .ambiguousName }
    }

    /// Whether the codes are Steam's five characters.
    public var isSteam: Bool { period != nil && issuer == "Steam" }

    /// Whether Yubico's apps leave the account out of their lists.
    public var isHidden: Bool { issuer == "_hidden" }

    func renamed(issuer: String, name: String) throws(KeyError) -> OATHCredential {
        try OATHCredential(
            periodPrefix: periodPrefix, issuer: issuer, name: name, period: period, algorithm: algorithm,
            isSteam: isSteam)
    }
}
