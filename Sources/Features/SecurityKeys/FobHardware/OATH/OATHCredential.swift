import FobOTP

/// An account on a key. The key stores only an id, `[period/][issuer:]name`, whose parts its apps agree on.
public struct OATHCredential: Hashable, Sendable {
    /// As the key has it, which need not be UTF-8.
    public let id: [UInt8]
    public let algorithm: Algorithm
    /// `nil` for HOTP.
    public let period: UInt64?
    public let issuer: String
    public let name: String
    /// The period as the id spells it.
    private let prefix: [UInt8]

    static let idLimit = 64

    init(id: [UInt8], isTimeBased: Bool, algorithm: Algorithm) {
        let digits = id.prefix { (0x30...0x39).contains($0) }
        let hasPeriod =
            isTimeBased && !digits.isEmpty && id.dropFirst(digits.count).first == UInt8(ascii: "/")
        prefix = hasPeriod ? Array(id.prefix(digits.count + 1)) : []
        // One too large to read makes no codes, as 0 does.
        period = hasPeriod ? UInt64(String(decoding: digits, as: UTF8.self)) ?? 0 : isTimeBased ? 30 : nil
        let rest = id.dropFirst(prefix.count)
        let colon = rest.firstIndex(of: UInt8(ascii: ":")).flatMap { $0 > rest.startIndex ? $0 : nil }
        issuer = colon.map { String(decoding: rest[..<$0], as: UTF8.self) } ?? ""
        name = String(decoding: colon.map { rest[($0 + 1)...] } ?? rest, as: UTF8.self)
        (self.id, self.algorithm) = (id, algorithm)
    }

    /// What `account` would be on a key. Throws if no key can hold it as it is.
    package init(_ account: OTPAuthURI) throws(KeyError) {
        let generator = account.generator
        guard generator.kind.isStandard || generator.kind == .steam else {
            throw .unsupported("\(generator.kind.rawValue) codes")
        }
        guard generator.kind == .steam || (6...8).contains(generator.digits) else {
            throw .unsupported("codes of \(generator.digits) digits")
        }
        guard generator.counter ?? 0 <= UInt32.max else { throw .unsupported("a counter that high") }
        guard generator.algorithm != .sha512 || !(65...128).contains(generator.secret.count) else {
            throw .unsupported("a secret that long")
        }
        let prefix = generator.period.flatMap { $0 == 30 ? nil : "\($0)/" } ?? ""
        try self.init(
            prefix: Array(prefix.utf8), issuer: account.issuer, name: account.name, period: generator.period,
            algorithm: generator.algorithm,
            isSteam: generator.kind == .steam)
    }

    private init(
        prefix: [UInt8], issuer: String, name: String, period: UInt64?, algorithm: Algorithm, isSteam: Bool
    ) throws(KeyError) {
        let id = prefix + (issuer.isEmpty ? name : "\(issuer):\(name)").utf8
        guard id.count <= Self.idLimit else { throw .nameTooLong(bytes: id.count) }
        self.init(id: id, isTimeBased: period != nil, algorithm: algorithm)
        guard id.count > prefix.count,
            (self.issuer, self.name, self.period, self.isSteam) == (issuer, name, period, isSteam)
        else {
            throw .ambiguousName
        }
    }

    /// Its codes are Steam's five characters.
    public var isSteam: Bool { period != nil && issuer == "Steam" }

    /// Yubico's apps leave it out of lists.
    public var isHidden: Bool { issuer == "_hidden" }

    func renamed(issuer: String, name: String) throws(KeyError) -> OATHCredential {
        try OATHCredential(
            prefix: prefix, issuer: issuer, name: name, period: period, algorithm: algorithm, isSteam: isSteam
        )
    }
}
