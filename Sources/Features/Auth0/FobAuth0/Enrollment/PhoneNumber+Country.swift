internal import CFobPhoneNumber
import FobLinux
import FobText
import FobUnicode

extension PhoneNumber {
    /// A country or territory that has phone numbers.
    public struct Country: Hashable, Sendable {
        /// The two-letter code, such as `GB`.
        public let code: String
        /// The name in English.
        public let name: String
        /// The number that follows the plus sign, such as 44.
        public let callingCode: Int

        private static let abbreviations = ["GB": "UK", "US": "USA", "AE": "UAE"]

        /// Every country, sorted by name.
        public static let all: [Country] = {
            var countries: [Country] = []
            withUnsafeMutablePointer(to: &countries) { countries in
                fob_phone_regions(
                    { data, region, callingCode in
                        guard let region else { return }
                        let code = String(cString: region)
                        let country = Country(
                            code: code, name: countryNames[code] ?? code, callingCode: Int(callingCode))
                        data?.assumingMemoryBound(to: [Country].self).pointee.append(country)
                    }, countries)
            }
            return countries.sorted { $0.name.searchFolded < $1.name.searchFolded }
        }()

        /// The country of the user's locale, if it names one.
        public static var current: Country? {
            let locales = ["LC_ALL", "LC_TELEPHONE", "LANG"].compactMap { Environment.current[$0] }
            guard let locale = locales.first else { return nil }
            // A locale looks like en_GB.UTF-8.
            let code = locale.drop { $0 != "_" }.dropFirst().prefix(2)
            return all.first { $0.code == code }
        }

        /// The countries that a search finds. Exact matches of a name, a code or a calling code come first.
        public static func matching(_ text: String) -> [Country] {
            let query = text.trimmed.searchFolded
            guard !query.isEmpty else { return all }
            let exactMatches = all.filter {
                $0.isNamed(text) || query == "\($0.callingCode)" || query == "+\($0.callingCode)"
            }
            let partialMatches = all.filter {
                !exactMatches.contains($0) && $0.name.searchFolded.firstRange(of: query) != nil
            }
            return exactMatches + partialMatches
        }

        /// Whether `text` is its whole name, its code or its usual abbreviation.
        package func isNamed(_ text: String) -> Bool {
            let names = [code, name, Self.abbreviations[code] ?? code]
            return names.map(\.searchFolded).contains(text.trimmed.searchFolded)
        }
    }
}
