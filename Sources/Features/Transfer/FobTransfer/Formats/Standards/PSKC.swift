import FobOTP
import FobText

/// The Portable Symmetric Key Container (RFC 6030), in which the makers of hardware tokens deliver their secrets.
enum PSKC: ImportFormat {
    static let names = ["pskc"]
    static let title = "PSKC"
    static let registersOwnXMLFields = true

    static func recognizes(_ file: ImportFile) -> Bool { file.xml?.localName == "KeyContainer" }

    static func read(_ file: ImportFile, with context: ImportContext) throws -> [ParsedEntry] {
        guard let container = file.xml else { return [] }
        let keys = container.children.flatMap { package in
            package.children.filter { $0.localName == "Key" }.map { (package, $0) }
        }
        try ParsedEntry.checkCount(keys.count)
        let decryptor = try PSKCDecryptor(for: container, in: file, with: context)
        return keys.map { package, key in
            let device = package.first("DeviceInfo")
            let name = key.first("UserId") ?? key.first("FriendlyName") ?? device?.first("SerialNo")
            return ParsedEntry(
                issuer: (key.first("Issuer") ?? device?.first("Manufacturer"))?.text ?? "",
                name: name?.text ?? key.attributes["Id"] ?? ""
            ) {
                try generator(of: key, decryptor: decryptor)
            }
        }
    }

    private static func generator(of key: XMLElement, decryptor: PSKCDecryptor?) throws -> Generator {
        let type =
            (key.attributes["Algorithm"] ?? key.attributes["KeyAlgorithm"] ?? "").split { ":#/".contains($0) }
            .last?.lowercased() ?? ""
        if type == "pin" {
            throw SkipReason(cause: "not-an-account", reason: "It is a token's PIN.", isUnusable: false)
        }
        guard type == "hotp" || type == "totp" else { throw OTPError.unsupportedType }
        guard let data = key.first("Data"), let secret = data.first("Secret") else {
            throw OTPError.missingSecret
        }

        var fields = [NamedValue("type", type), NamedValue("encoding", "base64")]
        for parameter in (key.first("AlgorithmParameters") ?? key.first("Usage"))?.children ?? [] {
            switch parameter.localName {
            case "Suite": fields.append(NamedValue("algorithm", parameter.text))
            case "ResponseFormat":
                fields += parameter.attributes.map { NamedValue($0 == "Encoding" ? "encoder" : $0, $1) }
            default: throw OTPError.unsupportedParameter(String(parameter.localName))
            }
        }
        for datum in data.children where datum !== secret {
            let names: [Substring: String] = [
                "Counter": "counter", "TimeInterval": "period", "Time": "time offset",
                "TimeDrift": "time shift",
            ]
            guard let name = names[datum.localName] else {
                throw OTPError.unsupportedParameter(String(datum.localName))
            }
            fields.append(
                NamedValue(
                    name, try datum.first("PlainValue")?.text ?? number(in: decrypted(datum, by: decryptor))))
        }
        if key.first("Policy")?.first("PINPolicy")?.attributes["PINUsageMode"] == "Algorithmic" {
            throw OTPError.unsupportedParameter("PINPolicy")
        }
        let text = try secret.first("PlainValue")?.text ?? Base64.encode(decrypted(secret, by: decryptor))
        return try Generator(secret: text, fields: fields, issuer: "")
    }

    private static func decrypted(_ datum: XMLElement, by decryptor: PSKCDecryptor?) throws -> [UInt8] {
        guard let plain = decryptor?.open(datum) else {
            throw SkipReason.damaged("Its \(datum.localName) is missing, or fails its check.")
        }
        return plain
    }

    /// Makers encrypt a number as its digits or as its bytes.
    private static func number(in bytes: [UInt8]) throws -> String {
        let isDigits = bytes.allSatisfy { (0x30...0x39).contains($0) }
        guard !bytes.isEmpty, isDigits ? bytes.count > 2 || bytes == [0x30] : bytes.count <= 8 else {
            throw SkipReason.damaged("An encrypted number in it can be read in two ways.")
        }
        return isDigits ? String(decoding: bytes, as: UTF8.self) : String(bytes.reversed().littleEndianNumber)
    }
}
