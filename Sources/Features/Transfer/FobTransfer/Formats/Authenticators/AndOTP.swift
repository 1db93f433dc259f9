import FobLinux
import FobOTP
import FobText

/// andOTP, and GNOME Authenticator, whose backups have the same structure.
enum AndOTP: SignaturelessFormat {
    static let names = ["andotp", "gnome-authenticator"]
    static let title = "andOTP"

    /// The encrypted forms have no signature. The newer form starts with a plausible number of iterations.
    static func recognizes(_ file: ImportFile) -> Bool {
        let distinctiveKeys = ["thumbnail", "last_used", "used_frequency", "tags"]
        let isPlainBackup = file.json.items.contains {
            $0.has("label") && $0.has("secret") && $0.has("type") && distinctiveKeys.contains(where: $0.has)
        }
        if isPlainBackup { return true }
        return file.utf8 == nil && (iterations(in: file) != nil || file.path?.fileExtension == "aes")
    }

    static func read(_ file: ImportFile, with context: ImportContext) throws -> [ParsedEntry] {
        try json(of: file, with: context).items.map { entry in
            var issuer = entry["issuer"].string
            var label = entry["label"].string
            var tags = entry["tags"].items.map(\.string)
            // GNOME Authenticator 3 has only one type, and stores the site as a tag.
            let isGNOME = entry["type"].string == "OTP"
            if isGNOME, issuer.isEmpty, !tags.isEmpty {
                issuer = tags.removeFirst()
            } else if !entry.has("issuer"), let dash = label.firstRange(of: " - ") {
                // Early versions of andOTP had only a label, such as "Site - name".
                issuer = String(label[..<dash.lowerBound])
                label = String(label[dash.upperBound...])
            }
            if !issuer.isEmpty, label.hasPrefix(issuer + ":") {
                label = String(label.dropFirst(issuer.count + 1))
            }
            return ParsedEntry(issuer: issuer, name: label) {
                let secret = try entry["secret"].base32Secret()
                let isMOTP = entry["type"].string.lowercased() == "motp"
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
        // Before version 0.6.3, the key was a plain hash of the password.
        if let plain = Cipher.openGCM(nonceFirst: file.bytes[...], key: try Hash.sha256.of(password)) {
            return plain
        }
        guard let iterations = iterations(in: file) else { return nil }
        let salt = Array(file.bytes.dropFirst(4).prefix(12))
        let key = try KeyDerivation.pbkdf2(.sha1, salt: salt, iterations: iterations).derive(password)
        return Cipher.openGCM(nonceFirst: file.bytes.dropFirst(16), key: key)
    }
}
