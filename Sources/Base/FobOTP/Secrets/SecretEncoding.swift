import FobText

/// How a secret is written as text.
package enum SecretEncoding: Sendable {
    case base32, hex, base64
    /// The text itself is the secret.
    case text

    package init(_ field: NamedValue) throws(OTPError) {
        switch FieldName.normalize(field.value) {
        case "base32", "32": self = .base32
        case "hex", "hexadecimal", "base16", "16": self = .hex
        case "base64", "64": self = .base64
        case "utf8", "ascii": self = .text
        default: throw .unsupportedParameter(field.name.text)
        }
    }

    package func decode(_ text: String) throws(OTPError) -> Secret {
        switch self {
        case .base32: return try Secret(base32: text)
        case .hex: return try Secret(hex: text)
        case .text: return Secret(text.utf8)
        case .base64:
            guard let bytes = Base64.decode(text) else { throw .invalidSecret("It is not base64.") }
            return Secret(bytes)
        }
    }
}
