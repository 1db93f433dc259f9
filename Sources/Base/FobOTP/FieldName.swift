/// The name of a link's parameter, a table's column or a JSON member, and the role that such a field has in making codes.
package struct FieldName: Hashable, Sendable {
    package enum Role: Hashable, Sendable {
        case type, algorithm, digits, period, counter, pin
        /// How the secret is encoded, such as base32.
        case encoding
        /// How a code is written, such as in Steam's letters.
        case encoder
        /// It shifts the clock that the codes follow, which Fob cannot do.
        case timeOffset
        /// It changes the codes in some other way that Fob cannot follow.
        case unsupported
        /// It could be a parameter, or something else.
        case ambiguous
    }

    package let text: String
    /// Only lowercase letters and digits, so that `Login TOTP`, `login_totp` and `LoginTotp` are one name.
    package let key: String
    /// The key without such prefixes as `totp` and `token`.
    package let stem: String
    package let role: Role?

    private static let prefixes = [
        "timeotp", "hmacotp", "totp", "hotp", "otp", "twofactor", "twofa", "2fa", "mfa", "oath", "token",
        "code",
        "numberof", "num",
    ]

    private static let synonyms: KeyValuePairs<Role, String> = [
        .type: "type kind typ tipo",
        .algorithm: """
        algorithm algo alg hash hashalgorithm hashalgo hashfunction hashmode hashtype hmac hmacalgorithm digest sha \
        algorithmus algorithme algoritmo
        """,
        .digits:
            "digits digit digitcount length ziffern stellen länge chiffres longueur dígitos digitos 位数 桁数",
        .period: """
        period timeperiod interval timeinterval step timestep stepsize timer seconds refreshinterval \
        refreshperiod periode période periodo período intervall intervalle intervalo sekunden
        """,
        .counter: "counter initialcounter eventcounter movingfactor zähler compteur contador",
        .pin: "pin yandexpin",
        .encoding: "encoding secretencoding keyencoding secretformat keyformat base",
        .encoder: "encoder",
        .ambiguous: "len size refresh refreshrate validity duration timeout lifetime ttl",
        .timeOffset: "t0 epoch starttime offset timeoffset timeshift timecorrection",
        .unsupported:
            "alphabet charset truncation truncationoffset checkdigit checkdigits addchecksum ocrasuite",
    ]

    private static let roles = Dictionary(
        synonyms.flatMap { role, words in words.split(separator: " ").map { (String($0), role) } }
    ) { first, _ in first }

    private static let units = ["inseconds", "seconds", "secs", "sec", "s"]
    private static let suspiciousParts = ["digit", "period", "interval", "timestep", "algorithm", "stepm"]

    package init(_ text: String) {
        self.text = text
        let key = Self.normalize(text)
        let prefix = Self.prefixes.first { key.hasPrefix($0) && key != $0 } ?? ""
        self.key = key
        stem = String(key.dropFirst(prefix.count))
        role = Self.role(key: key, stem: stem)
    }

    private static func role(key: String, stem: String) -> Role? {
        if let role = roles[key] ?? roles[stem] { return role }
        // Only a length of time can have a unit in its name, as in `periodSeconds`.
        let stemsWithoutUnit = units.lazy.filter(stem.hasSuffix).map { String(stem.dropLast($0.count)) }
        if let role = stemsWithoutUnit.compactMap({ roles[$0] }).first, role == .period || role == .ambiguous
        {
            return role
        }
        return suspiciousParts.contains(where: key.contains) ? .ambiguous : nil
    }

    package static func role(ofWord word: String) -> Role? { roles[word] }

    /// The letters and digits among the first 64 characters, in lowercase.
    package static func normalize(_ text: String) -> String {
        guard text.utf8.allSatisfy({ $0 < 0x80 }) else {
            return text.prefix(64).lowercased().filter { $0.isLetter || $0.isNumber }
        }
        let bytes = text.utf8.prefix(64).compactMap { byte -> UInt8? in
            switch Unicode.Scalar(byte) {
            case "a"..."z", "0"..."9": byte
            case "A"..."Z": byte | 0x20
            default: nil
            }
        }
        return String(decoding: bytes, as: UTF8.self)
    }
}
