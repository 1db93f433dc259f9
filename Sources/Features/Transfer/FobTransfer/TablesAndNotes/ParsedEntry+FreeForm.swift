import FobOTP
import FobText
import FobUnicode

extension ParsedEntry {
    /// An account from a row, a JSON object or a note that no known app wrote. `nil` if it has no secret or link.
    ///
    /// - Parameters:
    ///   - isDeclared: Whether a field of that name is surely for secrets, so that anything else in it is to be named.
    ///   - isLabel: Whether a title on its own is a label, as in a link, and not the site.
    init?(
        fields: [NamedValue], isDeclared: (FieldName) -> Bool = { _ in true }, isLabel: Bool = false,
        with context: ImportContext
    ) {
        let meanings = fields.map { context.fieldNames.meaning(of: $0.name) }
        func all(_ wanted: FieldName.Meaning?...) -> [NamedValue] {
            zip(fields, meanings).filter { !$0.value.isEmpty && wanted.contains($1) }.map(\.0)
        }
        let secrets = all(.otp, .secret)
        let links = fields.filter { OTPLink.hasKnownScheme($0.value) && !OTPLink.isGoogleTransfer($0.value) }
        let likely = secrets.first {
            links.contains($0) || $0.name.encoding != nil || SecretHeuristics.looksLikeSecret($0.value)
        }
        guard let source = likely ?? links.first ?? secrets.first(where: { isDeclared($0.name) }) else {
            return nil
        }

        var users = all(.user)
        var (issuer, title) = (all(.issuer).first?.value ?? "", all(.title).first?.value ?? "")
        if issuer.isEmpty, title.isEmpty, users.count > 1,
            let index = users.firstIndex(where: { $0.name.key == "account" })
        {
            issuer = users.remove(at: index).value
        }
        var user = users.first?.value ?? ""
        if user.isEmpty, isLabel || !issuer.isEmpty {
            (issuer, user) = OTPAuthURI.split(label: title, issuer: issuer)
        } else if issuer.isEmpty {
            issuer = title
        }

        let parameters = fields.filter { $0.role != nil && !$0.name.isForSecret }
        let link = links.first { $0 == source || OTPLink.hasSecret(source.value, in: $0.value) }
        if let link {
            self = OTPLink.entry(
                inField: link.value, title: issuer, user: user, siblings: parameters, with: context)
        } else {
            let encoding = source.name.encoding.map { [NamedValue("encoding", $0)] } ?? []
            let address = all(.address).first { !links.contains($0) }?.value
            self = ParsedEntry(
                typedSecret: source.value, title: issuer.nonBlank ?? address ?? "", user: user,
                parameters: parameters + encoding,
                impliedKind: source.name.impliedKind)
        }
        // A password manager's notes are about the login, and a link has all its parameters.
        let isManagers =
            meanings.contains(.password) && meanings.contains(.address) && all(.otp).contains(source)
        let unknown = all(nil).filter { $0.role == nil && !links.contains($0) && $0 != source }
        let remarks = link == nil && !isManagers ? all(.note) + unknown : []
        self = checked { generator in
            let doubtful =
                unknown.first { $0.couldChange(generator) }
                ?? remarks.first { ParameterHints(in: [$0.value]).contradict(generator) }
            if let doubtful { throw OTPError.unsupportedParameter(doubtful.name.text) }
        }
        if !isManagers {
            let unused = unknown.filter {
                !$0.isBlank && !["true", "false", "0", "1"].contains($0.value.lowercased())
            }
            context.summary.countNotImported(unused.count + all(.password).count, "other field")
        }
        note = TextFile.lines(all(.note).first?.value ?? "").joined(separator: "\n")
        tags = all(.tags).flatMap {
            $0.name.key == "tags" ? $0.value.split { $0 == "," || $0 == ";" }.map(String.init) : [$0.value]
        }
        isFavorite = all(.favorite).first?.value.isTruthy == true
    }

    /// From a field that someone may have typed anything into.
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

extension NamedValue {
    /// Whether a field of an unknown name has a value that could be a parameter, and is not this generator's.
    fileprivate func couldChange(_ generator: Generator) -> Bool {
        guard generator.kind.isStandard, !name.key.hasSuffix("id") else { return false }
        if let number { return hasUsualNumber && number != generator.digits && number != generator.period }
        let isSteam = name.key.hasSuffix("steam") && value.isTruthy
        let isHOTP = ["hotp", "counterbased"].contains(where: name.key.hasSuffix) && value.isTruthy
        let isNotTOTP =
            ["totp", "timebased"].contains(where: name.key.hasSuffix) && value.lowercased() == "false"
        let namesOtherKind = namesAKind && (try? generator.check(against: [NamedValue("type", value)])) == nil
        return generator.namesAnotherAlgorithm(self) || namesOtherKind || isSteam
            || (isHOTP || isNotTOTP) && generator.kind != .hotp
    }
}
