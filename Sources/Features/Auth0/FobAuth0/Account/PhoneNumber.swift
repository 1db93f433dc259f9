internal import CFobPhoneNumber
import FobLinux
import FobText
import FobUnicode

/// A phone number, as libphonenumber reads it.
public struct PhoneNumber: Equatable, Sendable {
    public struct Country: Hashable, Sendable {
        /// Such as `GB`.
        public let code: String
        /// In English.
        public let name: String
        public let callingCode: Int

        /// By name.
        public static let all: [Country] = {
            var countries: [Country] = []
            withUnsafeMutablePointer(to: &countries) { countries in
                fob_phone_regions(
                    { data, region, callingCode in
                        guard let code = region.map({ String(cString: $0) }) else { return }
                        data?.assumingMemoryBound(to: [Country].self).pointee.append(
                            Country(
                                code: code, name: countryNames[code] ?? code,
                                callingCode: Int(callingCode)))
                    }, countries)
            }
            return countries.sorted { $0.name.searchFolded < $1.name.searchFolded }
        }()

        /// The one that the user's locale names, if any.
        public static var current: Country? {
            let locale =
                ["LC_ALL", "LC_TELEPHONE", "LANG"].lazy.compactMap { Environment.current[$0] }.first ?? ""
            return all.first { $0.code == locale.drop { $0 != "_" }.dropFirst().prefix(2) }
        }

        package func isNamed(_ text: String) -> Bool {
            [code, name, ["GB": "UK", "US": "USA", "AE": "UAE"][code] ?? code].map(\.searchFolded).contains(
                text.trimmed.searchFolded)
        }

        /// Those with this in their name, or with this code or calling code, which come first.
        public static func matching(_ text: String) -> [Country] {
            let wanted = text.trimmed.searchFolded
            let exact = all.filter {
                $0.isNamed(text) || ["\($0.callingCode)", "+\($0.callingCode)"].contains(wanted)
            }
            return exact
                + all.filter {
                    !exact.contains($0)
                        && $0.name.searchFolded.split(
                            separator: wanted.nonBlank ?? "\0", omittingEmptySubsequences: false
                        ).count > (wanted.isEmpty ? 0 : 1)
                }
        }
    }

    /// Such as `+447911123456`.
    public let e164: String
    /// False if it fits no known plan. The rules may be out of date, so warn, and let the user send it anyway.
    public let isKnownToBeValid: Bool

    /// - Parameter country: Where it is, unless it starts with a plus sign.
    public init(_ text: String, in country: Country? = nil) throws(Auth0Error) {
        var buffer = [CChar](repeating: 0, count: 32)
        let verdict =
            text.utf8.count > 100 || text.contains(where: \.isLetter)
            ? 0 : fob_phone_normalize(text, country?.code ?? "ZZ", &buffer)
        guard verdict > 0 else {
            throw Auth0Error(
                .invalid,
                "That is not a whole phone number."
                    + (country == nil ? " Start with + and the country's code." : ""))
        }
        (e164, isKnownToBeValid) = (
            String(nullTerminated: buffer),
            verdict == 2
        )
    }
}
