import FobOTP
import FobVault

/// What the fields of a table, a note or an unknown app's JSON are for, apart from the parameters of a code.
extension FieldName {
    enum Meaning {
        /// A secret whose field name says that it is for one-time codes.
        case otp
        /// A secret or key, which need not be for one-time codes.
        case secret
        case issuer, title, address, user, note, tags, favorite, password
        /// The app's own data, such as an ID or a date, whose number has nothing to do with the codes.
        case metadata
    }

    /// These words are matched against other people's files, so they include other languages and British spellings.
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
        .metadata: """
        id no nr number row line index position order sortorder rank version schema schemaversion serial serialnumber model \
        timesused usecount usagecount uses lastused created modified year reprompt icon color colour port
        """,
    ]

    private static let meanings = Dictionary(
        synonyms.flatMap { meaning, words in words.split(separator: " ").map { (String($0), meaning) } }
    ) { first, _ in first }

    private static let encodings = ["base32", "base64", "hex"]

    var meaning: Meaning? {
        if let meaning = Self.meanings[key] { return meaning }
        if key.isEmpty { return .metadata }
        // This finds the noun in names such as `TimeOtp-Secret-Base32`, `2FA key` and `otp_1`.
        let noun = String(stem.dropLast(encoding?.count ?? 0).reversed().drop(while: \.isNumber).reversed())
        let hasOTPPrefix = stem != key && !["token", "code"].contains(where: key.hasPrefix)
        let isSecretNoun = [.secret, .otp].contains(Self.meanings[noun])
        if hasOTPPrefix, isSecretNoun || noun.isEmpty { return .otp }
        if isSecretNoun { return Self.meanings[noun] }
        return encoding == key ? .secret : nil
    }

    var isForSecret: Bool { [.otp, .secret].contains(meaning) }

    /// The encoding that the name of a secret's field states, as in `Secret (hex)`.
    var encoding: String? { Self.encodings.first(where: key.hasSuffix) }

    /// The kind of code that the name of a secret's field states, as in `HmacOtp-Secret`.
    var impliedKind: Generator.Kind? {
        if key.hasPrefix("hotp") || key.hasPrefix("hmacotp") { return .hotp }
        return key == "motp" ? .motp : nil
    }

    /// Whether the text mentions one-time codes, or a secret that may be for them.
    static func mentionsOTP(_ text: String) -> Bool {
        let text = text.lowercased()
        let terms = ["otp", "2fa", "mfa", "two-factor", "two factor", "authenticator", "secret", "seed"]
        guard terms.contains(where: text.contains) else { return false }
        // "2FA backup codes" are not secrets that make codes.
        let mentionsBackupCodes = mentionsOtherSecret(text) && text.contains("code")
        return !mentionsBackupCodes
    }

    /// Whether the text mentions a secret that makes no codes, such as a password.
    static func mentionsOtherSecret(_ text: String) -> Bool {
        if BackupCodesInNote.mentionsBackupCodes(text) { return true }
        let words = text.lowercased().split { !$0.isLetter && !$0.isNumber }
        let others: Set<Substring> = [
            "password", "pass", "pwd", "recovery", "backup", "api", "license", "licence", "serial", "wifi",
        ]
        // A "one-time password" is not one of these.
        return words.contains(where: others.contains) && !words.contains("time")
    }
}

extension [NamedValue] {
    /// The first value that is not empty and whose name has this meaning.
    subscript(meaning: FieldName.Meaning) -> String? {
        first { !$0.value.isEmpty && $0.name.meaning == meaning }?.value
    }
}
