import FobText

/// A generator's parameters as a link, a file or a person gives them. Whatever is absent takes its default.
package struct GeneratorParameters: Hashable, Sendable {
    package var kind = Generator.Kind.totp
    package var algorithm: Algorithm?
    package var digits: Int?
    package var period: UInt64?
    package var counter: UInt64?
    package var pin: Secret?

    package init(_ generator: Generator) {
        kind = generator.kind
        algorithm = generator.algorithm
        digits = generator.digits
        period = generator.period
        counter = generator.counter
        pin = generator.pin
    }

    /// Reads parameters given as text. Empty text is absent, and so is the `null` that Ente writes.
    package init(
        kind: Generator.Kind, algorithm: String? = nil, digits: String? = nil, period: String? = nil,
        counter: String? = nil
    ) throws(OTPError) {
        self.kind = kind
        // Apps write arbitrary values for the parameters that a kind fixes or lacks, so those are not read.
        if kind.isStandard {
            self.algorithm = try Self.nonEmpty(algorithm).map(Algorithm.init(name:))
            self.digits = try Self.number(digits, else: .invalidDigits)
        }
        if kind == .totp { self.period = try Self.number(period, else: .invalidPeriod) }
        if kind == .hotp { self.counter = try Self.number(counter, else: .invalidCounter) }
    }

    /// Whether a TOTP account is really Steam Guard, since Steam's own links say `totp`.
    ///
    /// With default parameters, the issuer must be Steam. With five digits, any name that mentions Steam is enough.
    package func suggestsSteam(issuer: String, names: [String] = []) -> Bool {
        guard kind == .totp, [nil, .sha1].contains(algorithm), [nil, 30].contains(period) else {
            return false
        }
        guard digits == 5 else { return [nil, 6].contains(digits) && issuer.lowercased() == "steam" }
        return ([issuer] + names).contains { $0.lowercased().contains("steam") }
    }

    package func generator(secret: Secret) throws(OTPError) -> Generator {
        let algorithm = algorithm ?? .sha1
        let digits = digits ?? 6
        return switch kind {
        case .totp: try .totp(secret: secret, algorithm: algorithm, digits: digits, period: period ?? 30)
        case .hotp: try .hotp(secret: secret, algorithm: algorithm, digits: digits, counter: counter ?? 0)
        case .steam: try .steam(secret: secret)
        case .motp: try .motp(secret: secret, pin: pin ?? Secret([]))
        case .yandex: try .yandex(secret: secret, pin: pin ?? Secret([]))
        }
    }

    private static func nonEmpty(_ text: String?) -> String? {
        guard let text = text?.trimmed, !text.isEmpty, text.lowercased() != "null" else { return nil }
        return text
    }

    private static func number<Number: FixedWidthInteger>(
        _ text: String?, else error: OTPError
    ) throws(OTPError) -> Number? {
        guard let text = nonEmpty(text) else { return nil }
        guard let number = Number(text) else { throw error }
        return number
    }
}

extension Generator.Kind {
    package init(name: String) throws(OTPError) {
        let name = name.trimmed.lowercased()
        guard let kind = name == "yaotp" ? .yandex : Self(rawValue: name) else { throw .unsupportedType }
        self = kind
    }

    /// Whether an RFC defines it. The others fix their algorithm, digits and period.
    package var isStandard: Bool { self == .totp || self == .hotp }

    package var needsPIN: Bool { self == .motp || self == .yandex }

    /// Reads a secret in the encoding that services use for this kind.
    package func secret(from text: String) throws(OTPError) -> Secret {
        try self == .motp ? Secret(hex: text) : Secret(base32: text)
    }

    /// Encodes a secret as services do for this kind.
    package func reveal(_ secret: Secret) -> String {
        self == .motp ? secret.revealHex() : secret.revealBase32()
    }
}
