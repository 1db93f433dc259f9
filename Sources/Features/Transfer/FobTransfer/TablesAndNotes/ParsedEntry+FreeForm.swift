import FobOTP
import FobText
import FobUnicode
import FobVault

extension ParsedEntry {
    /// Makes an account from a row or a JSON object that no known app wrote. Returns `nil` if it has no secret or link.
    ///
    /// - Parameters:
    ///   - isSecretField: Whether a field of that name is certainly for secrets. If it holds anything else, the entry
    ///     is reported as skipped instead of being ignored.
    ///   - titleIsLabel: Whether a title on its own is a label such as `Issuer:name`, and not the site's name.
    init?(
        fields allFields: [NamedValue], isSecretField: (FieldName) -> Bool = { _ in true },
        titleIsLabel: Bool = false,
        with context: ImportContext
    ) {
        let fields = FieldsByMeaning(allFields, names: context.fieldNames)
        let secrets = fields.all(.otp, .secret)
        let links = allFields.filter {
            OTPLink.hasKnownScheme($0.value) && !OTPLink.isGoogleTransfer($0.value)
        }
        let likelySecret = secrets.first {
            links.contains($0) || $0.name.encoding != nil || SecretHeuristics.looksLikeSecret($0.value)
        }
        guard let secret = likelySecret ?? links.first ?? secrets.first(where: { isSecretField($0.name) })
        else {
            return nil
        }

        let (issuer, user) = fields.names(titleIsLabel: titleIsLabel)
        let parameters = allFields.filter { $0.role != nil && !$0.name.isForSecret }
        let link = links.first { $0 == secret || OTPLink.hasSecret(secret.value, in: $0.value) }
        if let link {
            self = OTPLink.entry(
                inField: link.value, title: issuer, user: user, siblings: parameters, with: context)
        } else {
            let encoding = secret.name.encoding.map { [NamedValue("encoding", $0)] } ?? []
            let address = fields.all(.address).first { !links.contains($0) }?.value
            self = ParsedEntry(
                typedSecret: secret.value, title: issuer.nonBlank ?? address ?? "", user: user,
                parameters: parameters + encoding, impliedKind: secret.name.impliedKind)
        }

        let isFromPasswordManager =
            fields.has(.password) && fields.has(.address) && fields.all(.otp).contains(secret)
        let (backupCodes, unknownFields) = context.backupCodes(
            in: fields.all(nil).filter { $0.role == nil && !links.contains($0) && $0 != secret })
        self = adding(
            sites: context.sites(in: fields.all(.address).flatMap(\.urls)), backupCodes: backupCodes)
        // A password manager's notes are about the login, and a link states all of its own parameters.
        let remarks = link == nil && !isFromPasswordManager ? fields.all(.note) + unknownFields : []
        self = checked { generator in
            let conflictingField =
                unknownFields.first { $0.couldChange(generator) }
                ?? remarks.first { ParameterHints(in: [$0.value]).contradict(generator) }
            if let conflictingField { throw OTPError.unsupportedParameter(conflictingField.name.text) }
        }
        if !isFromPasswordManager {
            let flags = ["true", "false", "0", "1"]
            let unusedCount = unknownFields.count { !$0.isBlank && !flags.contains($0.value.lowercased()) }
            context.summary.countNotImported(unusedCount + fields.all(.password).count, .otherField)
        } else {
            context.summary.countNotImported(unknownFields.count(where: \.holdsBackupCodes), .otherField)
        }
        note = TextFile.lines(fields.value(.note)).joined(separator: "\n")
        tags = fields.all(.tags).flatMap { field in
            let isList = field.name.key == "tags"
            return isList ? field.value.split { $0 == "," || $0 == ";" }.map(String.init) : [field.value]
        }
        isFavorite = fields.value(.favorite).isTruthy
    }

    /// Makes an account from a field that a person filled in, and which may therefore hold words instead of a secret.
    init(
        typedSecret secret: String, title: String, user: String, parameters: [NamedValue] = [],
        impliedKind: Generator.Kind? = nil
    ) {
        self.init(issuer: title, name: user) {
            let isBase32 = parameters.allSatisfy {
                $0.role != .encoding || (try? SecretEncoding($0)) == .base32
            }
            let isMOTP =
                impliedKind == .motp
                || parameters.contains { $0.role == .type && $0.value.lowercased() == "motp" }
            if isBase32, !isMOTP { try SecretHeuristics.check(secret) }
            return try Generator(
                secret: secret, fields: parameters, issuer: title.trimmed, names: [user],
                impliedKind: impliedKind)
        }
        rawSecrets = [secret]
    }
}

/// The fields of a row or an object, looked up by what their names mean.
private struct FieldsByMeaning {
    private let fields: [NamedValue]
    private let meanings: [FieldName.Meaning?]

    init(_ fields: [NamedValue], names: FieldNameCache) {
        self.fields = fields
        meanings = fields.map { names.meaning(of: $0.name) }
    }

    /// Whether there is such a field, even an empty one.
    func has(_ meaning: FieldName.Meaning) -> Bool { meanings.contains(meaning) }

    /// The fields that have one of these meanings and are not empty. `nil` selects those with unknown names.
    func all(_ wanted: FieldName.Meaning?...) -> [NamedValue] {
        zip(fields, meanings).filter { field, meaning in !field.value.isEmpty && wanted.contains(meaning) }
            .map(\.0)
    }

    func value(_ meaning: FieldName.Meaning) -> String { all(meaning).first?.value ?? "" }

    func names(titleIsLabel: Bool) -> (issuer: String, user: String) {
        var users = all(.user)
        var issuer = value(.issuer)
        let title = value(.title)
        // Beside another field for the user, "account" names the site.
        if issuer.isEmpty, title.isEmpty, users.count > 1,
            let index = users.firstIndex(where: { $0.name.key == "account" })
        {
            issuer = users.remove(at: index).value
        }
        let user = users.first?.value ?? ""
        if user.isEmpty, titleIsLabel || !issuer.isEmpty {
            let (issuer, name) = OTPAuthURI.split(label: title, issuer: issuer)
            return (issuer, name)
        }
        return (issuer.isEmpty ? title : issuer, user)
    }
}

extension NamedValue {
    /// Whether this field, whose name is unknown, has a value that could be a parameter and is not the generator's.
    fileprivate func couldChange(_ generator: Generator) -> Bool {
        guard generator.kind.isStandard, !name.key.hasSuffix("id") else { return false }
        if let number { return hasUsualNumber && number != generator.digits && number != generator.period }
        let saysSteam = name.key.hasSuffix("steam") && value.isTruthy
        let saysHOTP = ["hotp", "counterbased"].contains(where: name.key.hasSuffix) && value.isTruthy
        let saysNotTOTP =
            ["totp", "timebased"].contains(where: name.key.hasSuffix) && value.lowercased() == "false"
        let contradictsFlag = saysSteam || ((saysHOTP || saysNotTOTP) && generator.kind != .hotp)
        let namesOtherKind = namesAKind && (try? generator.check(against: [NamedValue("type", value)])) == nil
        return contradictsFlag || namesOtherKind || generator.namesAnotherAlgorithm(self)
    }
}
