import FobOTP
import FobSupport

/// KeePass and KeePassXC: a KDBX database, or its XML. Their CSV is a `PasswordTable`.
enum KeePass: ImportFormat {
    static let names = ["keepass"]

    static func recognises(_ file: ImportFile) -> Bool {
        file.bytes.starts(with: KDBX.signature) || file.xml?.name == "KeePassFile"
    }

    static func read(_ file: ImportFile, with reading: Reading) throws -> [Candidate] {
        if file.xml != nil { reading.remindOfPasswords(in: file) }
        guard
            let document = try file.bytes.starts(with: KDBX.signature) ? open(file, with: reading) : file.xml
        else { return [] }
        let bin = document["Meta"]?["RecycleBinUUID"]?.text
        let icons = Dictionary(
            (document["Meta"]?["CustomIcons"]?.children ?? []).map {
                ($0["UUID"]?.text, Base64.decode($0["Data"]?.text ?? ""))
            }
        ) { first, _ in first }

        func walk(_ group: XMLElement, path: [String], isTrashed: Bool) -> [Candidate] {
            let isTrashed = isTrashed || bin != nil && group["UUID"]?.text == bin
            return group.all("Entry").flatMap { entry in
                let fields = Dictionary(
                    entry.all("String").map { ($0["Key"]?.text ?? "", $0["Value"]?.text ?? "") }
                ) { first, _ in first }
                let tags = (entry["Tags"]?.text ?? "").split { $0 == "," || $0 == ";" }.map(String.init)
                let given = fields.compactMapValues(\.nonBlank)
                return
                    (candidates(in: given, with: reading)
                    + KeePassPasskey.candidates(in: given, with: reading)).map {
                        $0.with(
                            note: fields["Notes"] ?? "", tags: path + tags,
                            isFavorite: tags.contains("Favorite"),
                            icon: entry["CustomIconUUID"].flatMap { icons[$0.text] ?? nil },
                            isTrashed: isTrashed)
                    }
            }
                + group.all("Group").flatMap {
                    walk($0, path: path + [$0["Name"]?.text ?? ""], isTrashed: isTrashed)
                }
        }
        return (document["Root"]?.all("Group") ?? []).flatMap { walk($0, path: [], isTrashed: false) }
    }

    private static func open(_ file: ImportFile, with reading: Reading) throws -> XMLElement {
        let database = try KDBX(file.bytes)
        reading.check(version: database.version, upTo: 4, of: "KeePass")
        let (derivation, fileKey) = try (
            database.derivation(), reading.tools.keyFile.map(KDBX.key(inKeyFile:))
        )
        func attempt(_ password: [UInt8]?) throws -> XMLElement? {
            try database.open(
                derivedKey: derivation.derive(
                    Hash.sha256.of((password.map(Hash.sha256.of) ?? []) + (fileKey ?? []))))
        }
        // A key file can be the only key.
        if fileKey != nil, reading.tools.password?.isEmpty != false,
            let document = try reading.slowly({ try attempt(nil) })
        {
            return document
        }
        do {
            return try reading.unlock(file, open: attempt)
        } catch let problem as FileProblem where problem.reason == .locked {
            let advice =
                fileKey == nil
                ? "If it has a key file, give that with --key-file." : "Check the key file too."
            throw FileProblem("\(problem.predicate) \(advice)", reason: .locked)
        }
    }

    /// Each plug-in has had its own fields.
    private static func candidates(in fields: [String: String], with reading: Reading) -> [Candidate] {
        let (title, user) = (fields["Title"] ?? "", fields["UserName"] ?? "")
        var found: [Candidate] = []
        if let otp = fields["otp"] {
            let isKeeOtp = !Link.hasKnownScheme(otp.trimmed) && otp.contains("key=")
            found.append(
                isKeeOtp
                    ? Candidate(issuer: title, name: user) { try keeOtp(otp) }
                    : Link.candidate(inField: otp, title: title, user: user, with: reading))
        }
        if let seed = fields["TOTP Seed"] {
            let settings =
                (fields["TOTP Settings"] ?? "").split(separator: ";", omittingEmptySubsequences: false).map(
                    \.trimmed) + ["", ""]
            found.append(
                Candidate(issuer: title, name: user) {
                    try Generator(
                        type: settings[1] == "S" ? "steam" : "totp", secret: Secret(base32: seed),
                        digits: settings[1], period: settings[0])
                })
        }
        for (prefix, type) in [("TimeOtp-", "totp"), ("HmacOtp-", "hotp")]
        where fields.keys.contains(where: { $0.hasPrefix(prefix + "Secret") }) {
            func field(_ name: String) -> String { fields[prefix + name] ?? "" }
            let spelling =
                ["-Base32", "-Hex", "-Base64"].first { fields[prefix + "Secret" + $0] != nil } ?? ""
            found.append(
                Candidate(issuer: title, name: user) {
                    try Generator(
                        type: type,
                        secret: secret(
                            field("Secret" + spelling),
                            in: spelling.isEmpty ? "utf8" : String(spelling.dropFirst())),
                        algorithm: field("Algorithm"), digits: field("Length"), period: field("Period"),
                        counter: field("Counter"))
                })
        }
        return found
    }

    /// `key=BASE32&size=7&step=45&otpHashMode=Sha256`.
    private static func keeOtp(_ text: String) throws -> Generator {
        let pairs = text.trimmed.split(separator: "&").map {
            $0.split(separator: "=", maxSplits: 1).map(String.init) + ["", ""]
        }
        func field(_ name: String) -> String {
            pairs.first { $0[0].lowercased() == name }.map {
                PercentCoding.decode($0[1].utf8)
            } ?? ""
        }
        return try Generator(
            type: field("type"), secret: secret(field("key"), in: field("encoding")),
            algorithm: field("otphashmode"),
            digits: field("size"), period: field("step"), counter: field("counter"))
    }

    private static func secret(_ text: String, in encoding: String) throws -> Secret {
        switch encoding.lowercased() {
        case "", "base32": try Secret(base32: text)
        case "hex": try Secret(hex: text)
        case "base64": try Secret(text.base64Bytes())
        case "utf8": Secret(text.utf8)
        default: throw OTPError.invalidSecret("its encoding is not known")
        }
    }
}
