import FobOTP
import FobSupport

enum AndOTP: ImportFormat {
    static let names = ["andotp"]

    /// The encrypted forms have no signature. The newer starts with a likely number of iterations.
    static func recognises(_ file: ImportFile) -> Bool {
        if file.json.items.contains(where: { $0.has("label") && $0.has("secret") }) { return true }
        return file.json == .null
            && (iterations(in: file) != nil && file.utf8 == nil || file.path?.suffix == "aes")
    }

    static func read(_ file: ImportFile, with reading: Reading) throws -> [Candidate] {
        try (file.json == .null ? JSON(parsing: decrypt(file, with: reading)) : file.json).items.map {
            entry in
            var (issuer, label) = (entry["issuer"].string, entry["label"].string)
            if !entry.has("issuer"), let dash = label.firstRange(of: " - ") {
                (issuer, label) = (String(label[..<dash.lowerBound]), String(label[dash.upperBound...]))
            }
            if !issuer.isEmpty, label.hasPrefix(issuer + ":") {
                label = String(label.dropFirst(issuer.count + 1))
            }
            return Candidate(issuer: issuer, name: label) {
                let (secret, isMOTP) = (
                    try entry["secret"].base32Secret(), entry["type"].string.lowercased() == "motp"
                )
                return try Generator(
                    type: entry["type"].string,
                    secret: isMOTP ? Secret(motpText: secret.revealText()) : secret,
                    algorithm: entry["algorithm"].string, digits: entry["digits"].string,
                    period: entry["period"].string,
                    counter: entry["counter"].string,
                    pin: isMOTP ? reading.askPIN(for: "\(issuer) \(label)") : "")
            }.with(tags: entry["tags"].items.map(\.string))
        }
    }

    /// The oldest encrypted form is random bytes from its first to its last.
    static func couldBeOldBackup(_ file: ImportFile) -> Bool {
        let start = file.bytes.prefix(128)
        return file.utf8 == nil && !file.isZIP && start.count >= 30 && 2 * Set(start).count > start.count
    }

    private static func iterations(in file: ImportFile) -> Int? {
        let number = file.bytes.prefix(4).reversed().littleEndianNumber
        return file.bytes.count >= 44 && (1000...10_000_000).contains(number) ? number : nil
    }

    private static func decrypt(_ file: ImportFile, with reading: Reading) throws -> [UInt8] {
        let salt = Array(file.bytes.dropFirst(4).prefix(12))
        let derivation = try iterations(in: file).map {
            try KeyDerivation.pbkdf2(.sha1, salt: salt, iterations: $0)
        }
        return try reading.unlock(file) { password in
            // Before version 0.6.3 the key was a bare hash.
            try Cipher.openGCM(nonceFirst: file.bytes[...], key: Hash.sha256.of(password))
                ?? derivation.flatMap {
                    try Cipher.openGCM(nonceFirst: file.bytes.dropFirst(16), key: $0.derive(password))
                }
        }
    }
}
