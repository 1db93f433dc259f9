import FobCrypto
import FobOTP
import FobText
import FobVault

extension Generator {
    /// From a file's fields, any of which may be empty for its default.
    init(
        type: String = "", secret: Secret, algorithm: String = "", digits: String = "", period: String = "",
        counter: String = "", pin: String = ""
    ) throws {
        var parameters = try GeneratorParameters(
            kind: Kind(name: type.nonBlank ?? "totp"), algorithm: algorithm, digits: digits, period: period,
            counter: counter)
        parameters.pin = Secret(pin.utf8)
        self = try parameters.generator(secret: secret)
    }
}

extension Passkey {
    /// From a file's fields, the binary ones in base64.
    init(
        credentialID: String, rpID: String, userHandle: String, userName: String, displayName: String,
        key: String
    ) throws {
        func bytes(_ text: String, _ name: String) throws -> [UInt8] {
            guard let bytes = Base64.decode(text) else { throw Failure("Its \(name) is not base64.") }
            return bytes
        }
        try self.init(
            credentialID: bytes(credentialID, "credential ID"), rpID: rpID,
            userHandle: bytes(userHandle, "user handle"), userName: userName, displayName: displayName,
            key: SigningKey(pkcs8: Secret(bytes(key, "private key"))))
    }
}

extension JSON {
    func base32Secret() throws -> Secret {
        if self != .null, self != .string(string) { throw OTPError.invalidSecret("it is not text") }
        return try Secret(base32: string)
    }

    /// The array that a file is about. Without it the file is damaged, not empty.
    func list(_ key: String) throws -> [JSON] {
        guard self[key].isArray else {
            throw ImportFileError.damaged("its list of \(key.lowercased()) is missing")
        }
        return self[key].items
    }

    /// An array of objects as a table from one member to another: group ids to their names, say.
    func table(from key: String, to value: String) -> [String: String] {
        Dictionary(items.map { ($0[key].string, $0[value].string) }) { first, _ in first }
    }
}

extension Secret {
    /// andOTP and Stratum hash an mOTP secret as it is spelled, and Fob as lower-case hexadecimal.
    init(motpText text: String) throws {
        guard let secret = try? Secret(hex: text), secret.revealHex() == text else {
            throw OTPError.invalidSecret("Fob can use an mOTP secret only in lower-case hexadecimal")
        }
        self = secret
    }
}
