import FobLinux
import FobOTP
import FobText

/// andOTP, and GNOME Authenticator, whose backups have its shape.
enum AndOTP: SignaturelessFormat {
    static let names = ["andotp", "gnome-authenticator"]
    static let title = "andOTP"

    /// The encrypted forms have no signature. The newer starts with a likely number of iterations.
    static func recognizes(_ file: ImportFile) -> Bool {
        let ownKeys = ["thumbnail", "last_used", "used_frequency", "tags"]
        if file.json.items.contains(where: {
            $0.has("label") && $0.has("secret") && $0.has("type") && ownKeys.contains(where: $0.has)
        }) {
            return true
        }
        return file.utf8 == nil && (iterations(in: file) != nil || file.path?.fileExtension == "aes")
    }

    static func read(_ file: ImportFile, with context: ImportContext) throws -> [ParsedEntry] {
        try json(of: file, with: context).items.map { entry in
            var (issuer, label) = (entry["issuer"].string, entry["label"].string)
            var tags = entry["tags"].items.map(\.string)
            // GNOME Authenticator 3 has one type, and keeps the site as a tag.
            let isGNOME = entry["type"].string == "OTP"
            if isGNOME, issuer.isEmpty, !tags.isEmpty {
                issuer = tags.removeFirst()
            } else if !entry.has("issuer"), let dash = label.firstRange(of: " - ") {
                (issuer, label) = (String(label[..<dash.lowerBound]), String(label[dash.upperBound...]))
            }
            if !issuer.isEmpty, label.hasPrefix(issuer + ":") {
                label = String(label.dropFirst(issuer.count + 1))
            }
            return ParsedEntry(issuer: issuer, name: label) {
                let (secret, isMOTP) = (
                    try entry["secret"].base32Secret(), entry["type"].string.lowercased() == "motp"
                )
                return try Generator(
                    type: isGNOME ? "totp" : entry["type"].string,
                    secret: isMOTP ? Secret(motpText: secret.revealText()) : secret,
                    algorithm: entry["algorithm"].string, digits: entry["digits"].string,
                    period: entry["period"].string,
                    counter: entry["counter"].string,
                    pin: isMOTP ? context.askPIN(for: "\(issuer) \(label)") : "")
            }.checked(against: context.fieldNames.fields(of: entry)).with(tags: tags)
        }
    }

    static func couldBeEncrypted(_ file: ImportFile) -> Bool { file.looksRandom }

    private static func iterations(in file: ImportFile) -> Int? {
        let number = file.bytes.prefix(4).reversed().littleEndianNumber
        return file.bytes.count >= 44 && (1000...10_000_000).contains(number) ? number : nil
    }

    static func decrypt(_ file: ImportFile, password: [UInt8]) throws -> [UInt8]? {
        let salt = Array(file.bytes.dropFirst(4).prefix(12))
        // Before version 0.6.3 the key was a bare hash.
        return try Cipher.openGCM(nonceFirst: file.bytes[...], key: Hash.sha256.of(password))
            ?? iterations(in: file).flatMap {
                let key = try KeyDerivation.pbkdf2(.sha1, salt: salt, iterations: $0).derive(password)
                return Cipher.openGCM(nonceFirst: file.bytes.dropFirst(16), key: key)
            }
    }
}
