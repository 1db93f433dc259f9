import FobCrypto
import FobOTP
import FobText
import FobVault

extension Generator {
    /// Makes a generator from a file's fields. An empty field takes its default.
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
    /// Makes a passkey from a file's fields. The binary ones are in base64, and the key is PKCS #8.
    init(
        credentialID: String, rpID: String, userHandle: String, userName: String, displayName: String,
        key: String
    ) throws {
        guard let credentialID = Base64.decode(credentialID) else {
            throw Failure("Its credential ID is not base64.")
        }
        guard let userHandle = Base64.decode(userHandle) else {
            throw Failure("Its user handle is not base64.")
        }
        guard let key = Base64.decode(key) else { throw Failure("Its private key is not base64.") }
        try self.init(
            credentialID: credentialID, rpID: rpID, userHandle: userHandle, userName: userName,
            displayName: displayName, key: SigningKey(pkcs8: Secret(key)))
    }
}

/// These decode a value that the whole file depends on, such as a salt, so a bad value means a damaged file.
extension String {
    func base64Bytes() throws -> [UInt8] {
        guard let bytes = Base64.decode(self) else { throw ImportFileError.damaged("A value is not base64.") }
        return bytes
    }

    func hexBytes() throws -> [UInt8] {
        guard let bytes = try? Secret(hex: self) else {
            throw ImportFileError.damaged("A value is not hexadecimal.")
        }
        return bytes.revealBytes()
    }
}

extension JSON {
    func base32Secret() throws -> Secret {
        let isTextOrAbsent = self == .null || self == .string(string)
        guard isTextOrAbsent else { throw OTPError.invalidSecret("It is not text.") }
        return try Secret(base32: string)
    }

    /// The array that holds a file's entries. A file without it is damaged, not empty.
    func list(_ key: String) throws -> [JSON] {
        guard self[key].isArray else {
            throw ImportFileError.damaged("Its list '\(key)' is missing.")
        }
        return self[key].items
    }

    /// Makes a dictionary from two members of each object in this array, such as from group IDs to group names.
    func dictionary(from key: String, to value: String) -> [String: String] {
        Dictionary(items.map { ($0[key].string, $0[value].string) }) { first, _ in first }
    }
}

extension Secret {
    /// Reads an mOTP secret, which must be lowercase hexadecimal.
    ///
    /// andOTP and Stratum hash the secret as it is spelled, and Fob always hashes lowercase hexadecimal. Any other
    /// spelling would give wrong codes.
    init(motpText text: String) throws {
        guard let secret = try? Secret(hex: text), secret.revealHex() == text else {
            throw OTPError.invalidSecret("Fob can use an mOTP secret only in lowercase hexadecimal.")
        }
        self = secret
    }
}
