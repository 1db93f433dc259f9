internal import CFobPhoneNumber
import FobText

/// A phone number, as libphonenumber reads it.
public struct PhoneNumber: Equatable, Sendable {
    /// The number in international form, such as `+447911123456`.
    public let e164: String
    /// Whether it fits a known numbering plan. The plans may be out of date, so warn the user but let them go on.
    public let isKnownToBeValid: Bool

    /// The results of `fob_phone_normalize` for a number that it could read.
    private enum Validity: Int32 {
        case possible = 1
        case valid = 2
    }

    /// libphonenumber's code for an unknown region.
    private static let unknownRegion = "ZZ"

    /// Reads a number as a user would type it. It is taken to be in `country`, unless it starts with a plus sign.
    public init(_ text: String, in country: Country? = nil) throws(Auth0Error) {
        // libphonenumber would turn letters into the digits of a keypad.
        let isPlausible = text.utf8.count <= 100 && !text.contains(where: \.isLetter)
        var buffer = [CChar](repeating: 0, count: 32)
        guard isPlausible,
            let validity = Validity(
                rawValue: fob_phone_normalize(text, country?.code ?? Self.unknownRegion, &buffer))
        else {
            throw Auth0Error(
                .invalid, message: "That is not a complete phone number.",
                remedy: country == nil ? .addCountryCode : nil)
        }
        e164 = String(nullTerminated: buffer)
        isKnownToBeValid = validity == .valid
    }
}
