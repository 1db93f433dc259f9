/// A field that could affect the codes is either understood or refused. Ignoring one could give wrong codes.
extension Generator {
    /// Reads an account whose fields can have any of their usual names.
    ///
    /// - Parameters:
    ///   - names: The account's other names, which can show that it is a Steam account.
    ///   - impliedKind: The type if no field gives one.
    package init(
        secret text: String, fields: [NamedValue], issuer: String, names: [String] = [],
        impliedKind: Kind? = nil,
        pin: Secret? = nil
    ) throws(OTPError) {
        let given = GivenFields(fields)
        var parameters = try GeneratorParameters(kind: given.kind(implied: impliedKind))
        if parameters.kind.isStandard {
            parameters.algorithm = try given.only(.algorithm) { field throws(OTPError) in
                try Algorithm(name: field.value)
            }
            parameters.digits = try given.number(.digits, else: .invalidDigits).map(Int.init(clamping:))
        }
        if parameters.kind == .totp { parameters.period = try given.number(.period, else: .invalidPeriod) }
        if parameters.kind == .hotp { parameters.counter = try given.number(.counter, else: .invalidCounter) }
        if given[.encoder].isEmpty, parameters.suggestsSteam(issuer: issuer, names: names) {
            parameters.kind = .steam
        }
        if parameters.kind.needsPIN {
            parameters.pin =
                try given.only(.pin) { field throws(OTPError) in Secret(field.value.utf8) } ?? pin
        }

        let encoding = try given.only(.encoding) { field throws(OTPError) in try SecretEncoding(field) }
        let secret =
            if let encoding { try encoding.decode(text) } else { try parameters.kind.secret(from: text) }
        self = try parameters.generator(secret: secret)
        try check(against: fields.filter { [.timeOffset, .unsupported, .ambiguous].contains($0.role) })
    }

    /// Throws if one of these fields, which were not used to make this generator, implies different codes.
    package func check(against fields: [NamedValue]) throws(OTPError) {
        let hasType = fields.contains { $0.role == .type }
        if let field = fields.first(where: { isContradicted(by: $0, hasType: hasType) }) {
            throw .unsupportedParameter(field.name.text)
        }
    }

    private func isContradicted(by field: NamedValue, hasType: Bool) -> Bool {
        switch field.role {
        case nil, .pin: return false
        case .type, .encoder:
            guard let other = try? Kind(field) else {
                return field.role == .encoder
                    ? !Kind.isNeutral(field) : FieldName.normalize(field.value) == "ocra"
            }
            // Many apps call every time-based code TOTP.
            let isLooseNameForTimeBased = other == .totp && kind != .hotp
            return other != kind && !isLooseNameForTimeBased
        case .algorithm: return kind.isStandard && namesAnotherAlgorithm(field)
        case .digits: return kind.isStandard && ![nil, 0, UInt64(digits)].contains(field.number)
        case .period: return kind == .totp && ![nil, 0, period].contains(field.number)
        case .counter:
            if kind == .hotp { return ![nil, counter].contains(field.number) }
            let suggestsHOTP = !hasType && (field.number ?? 0) > 0
            return suggestsHOTP
        case .encoding: return ![nil, .base32].contains(try? SecretEncoding(field))
        case .timeOffset: return (Double(field.value) ?? 0) != 0
        case .unsupported: return !["0", "false", "no"].contains(field.value.lowercased())
        case .ambiguous:
            let startsWithNumber = field.value.first?.isNumber ?? false
            let isInMinutes = startsWithNumber && field.value.lowercased().contains("min")
            let isOtherDigitsOrPeriod =
                field.hasUsualNumber && ![UInt64(digits), period].contains(field.number)
            return namesAnotherAlgorithm(field) || isInMinutes || isOtherDigitsOrPeriod
        }
    }

    package func namesAnotherAlgorithm(_ field: NamedValue) -> Bool {
        (try? Algorithm(name: field.value)) != algorithm && field.namesAnAlgorithm
    }
}

/// The fields that have a role, by that role.
private struct GivenFields {
    private let fields: [(role: FieldName.Role, field: NamedValue)]

    init(_ fields: [NamedValue]) {
        self.fields = fields.compactMap { field in field.role.map { ($0, field) } }
    }

    subscript(role: FieldName.Role) -> [NamedValue] { fields.filter { $0.role == role }.map(\.field) }

    /// The one value that the fields of this role give. Throws if they disagree, since choosing would be a guess.
    func only<Value: Equatable>(_ role: FieldName.Role, as read: (NamedValue) throws(OTPError) -> Value)
        throws(OTPError) -> Value?
    {
        var result: Value?
        for field in self[role] {
            let value = try read(field)
            guard result == nil || result == value else { throw .conflictingParameter(field.name.text) }
            result = value
        }
        return result
    }

    func number(_ role: FieldName.Role, else error: OTPError) throws(OTPError) -> UInt64? {
        try only(role) { field throws(OTPError) in
            guard let number = field.number else { throw error }
            return number
        }
    }

    func kind(implied: Generator.Kind?) throws(OTPError) -> Generator.Kind {
        var kinds: Set<Generator.Kind> = []
        for field in self[.type] + self[.encoder] where !Generator.Kind.isNeutral(field) {
            kinds.insert(try Generator.Kind(field))
        }
        if self[.digits].contains(where: { $0.value.lowercased() == "s" }) { kinds.insert(.steam) }
        // Steam, mOTP and Yandex accounts are often labeled TOTP as well.
        if kinds.count == 2, !kinds.contains(.hotp) { kinds.remove(.totp) }
        guard kinds.count <= 1 else { throw .conflictingParameter("type") }
        if let kind = kinds.first ?? implied { return kind }

        // Apps write a counter of 0 beside a period for any account. Otherwise only HOTP has one.
        guard let counter = self[.counter].first else { return .totp }
        let isZero = counter.number == 0
        let hasPeriod = !self[.period].isEmpty
        if isZero && hasPeriod { return .totp }
        if !isZero && !hasPeriod { return .hotp }
        throw .unsupportedParameter(counter.name.text)
    }
}

extension Generator.Kind {
    private static let aliases: [String: Self] = [
        "time": .totp, "timebased": .totp, "oathtotp": .totp, "counter": .hotp, "counterbased": .hotp,
        "event": .hotp,
        "eventbased": .hotp, "oathhotp": .hotp, "steamtotp": .steam, "steamguard": .steam, "mobileotp": .motp,
    ]

    /// Values of a type field that say nothing about the codes. They name a kind of item, or ordinary digits.
    private static let neutralWords: Set = [
        "otp", "2fa", "mfa", "app", "authenticator", "authenticatorapp", "googleauthenticator", "login",
        "password",
        "note", "alias", "website", "webaccount", "account", "decimal", "numeric", "standard",
    ]

    fileprivate static func isNeutral(_ field: NamedValue) -> Bool {
        neutralWords.contains(FieldName.normalize(field.value))
    }

    init(_ field: NamedValue) throws(OTPError) {
        let key = FieldName.normalize(field.value)
        guard let kind = Self.aliases[key] ?? (try? Self(name: key)) else {
            throw field.role == .encoder ? .unsupportedParameter(field.name.text) : .unsupportedType
        }
        self = kind
    }
}
