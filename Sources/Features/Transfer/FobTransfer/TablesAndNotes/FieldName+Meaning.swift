import FobOTP

/// What the fields of a table, a note or an unknown app's JSON are for, apart from the parameters of a code.
extension FieldName {
    enum Meaning {
        /// It says that it is for one-time codes.
        case otp
        /// A secret or key, which need not be for one-time codes.
        case secret
        case issuer, title, address, user, note, tags, favorite, password
        /// Something of the app's own, whose number says nothing of the codes.
        case bookkeeping
    }

    private static let synonyms: KeyValuePairs<Meaning, String> = [
        .otp: """
        totp hotp otp motp 2fa mfa twofa twofactor logintotp otpauth otpurl otpuri otplink totpuri totpurl onetimepassword \
        onetimecode authenticator authenticatorkey authenticatorsecret verificationcode
        """,
        .secret: """
        secret secrets key seed secretkey sharedsecret sharedkey setupkey secretcode seedvalue token code decryptedseed \
        geheimnis schlüssel clé clésecrète clave secreto chave chave2fa segredo 密钥
        """,
        .issuer: """
        issuer issuername service servicename site sitename provider app application dienst anbieter aussteller \
        servicio émetteur serviço 服务
        """,
        .title:
            "title name label nickname displayname passwordname secretname itemname entry titel titre nom nombre título nome 名称",
        .user: """
        username loginusername user account accountname login email emailaddress mail upn userid benutzer benutzername \
        konto utilisateur compte usuario cuenta usuário 用户名 账号
        """,
        .address: "url website uri loginuri domain",
        .note: "notes note extra comment comments additionalinfo notizen notiz",
        .tags: "tags tag folder foldername grouping vault category",
        .favorite: "favorite favourite fav pinned starred",
        .password:
            "password loginpassword pass pwd passphrase passwort kennwort motdepasse contraseña senha 密码 secretdata",
        .bookkeeping: """
        id no nr number row line index position order sortorder rank version schema schemaversion serial serialnumber model \
        timesused usecount usagecount uses lastused created modified year reprompt icon color color port
        """,
    ]

    private static let meanings = Dictionary(
        synonyms.flatMap { meaning, words in words.split(separator: " ").map { (String($0), meaning) } }
    ) { first, _ in first }

    private static let encodings = ["base32", "base64", "hex"]

    var meaning: Meaning? {
        if let meaning = Self.meanings[key] { return meaning }
        if key.isEmpty { return .bookkeeping }
        // `TimeOtp-Secret-Base32`, `2FA key`, `otp_1`.
        let noun = String(stem.dropLast(encoding?.count ?? 0).reversed().drop(while: \.isNumber).reversed())
        let isForOTP = stem != key && !["token", "code"].contains(where: key.hasPrefix)
        guard [.secret, .otp].contains(Self.meanings[noun]) || isForOTP && noun.isEmpty else {
            return encoding == key ? .secret : nil
        }
        return isForOTP ? .otp : Self.meanings[noun]
    }

    var isForSecret: Bool { [.otp, .secret].contains(meaning) }

    /// The spelling that a secret's field has in its name, as in `Secret (hex)`.
    var encoding: String? { Self.encodings.first(where: key.hasSuffix) }

    /// The type that a secret's field has in its name.
    var impliedKind: Generator.Kind? {
        if key.hasPrefix("hotp") || key.hasPrefix("hmacotp") { return .hotp }
        return key == "motp" ? .motp : nil
    }

    /// Whether the text speaks of one-time codes, or of a secret that may be for them.
    static func mentionsOTP(_ text: String) -> Bool {
        let lower = text.lowercased()
        return ["otp", "2fa", "mfa", "two-factor", "two factor", "authenticator", "secret", "seed"].contains(
            where: lower.contains)
            && !(mentionsOtherSecret(text) && lower.contains("code"))
    }

    /// Whether the text speaks of a secret that makes no codes.
    static func mentionsOtherSecret(_ text: String) -> Bool {
        let words = text.lowercased().split { !$0.isLetter && !$0.isNumber }
        let others: Set<Substring> = [
            "password", "pass", "pwd", "recovery", "backup", "api", "license", "license", "serial", "wifi",
        ]
        return words.contains(where: others.contains) && !words.contains("time")
    }
}

extension [NamedValue] {
    /// The first that has this meaning, and something in it.
    subscript(meaning: FieldName.Meaning) -> String? {
        first { !$0.value.isEmpty && $0.name.meaning == meaning }?.value
    }
}
