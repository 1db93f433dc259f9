import FobUnicode

/// The placeholder for a missing icon: white initials on a color that is derived from the issuer.
package struct Monogram: Equatable, Sendable {
    /// Such as `Go` for Google, `GH` for GitHub, and `AW` for Amazon Web Services.
    package let initials: String
    /// An index in ``colors``.
    package let colorIndex: Int

    /// The background colors, around the color wheel. White text has a contrast ratio of at least 4.5 on each.
    package static let colors: [UInt32] = [
        0xC01C28, 0xB84A00, 0x8F6A00, 0x5C7A00, 0x1B7F3B, 0x00796B, 0x0E7490, 0x1C6FD4, 0x1A3F94, 0x5B4BD1,
        0x8A35B0, 0xB5208C, 0x861B45, 0x774C2E, 0x24503A, 0x55606E,
    ]

    package init(issuer: String, name: String) {
        let text = issuer.isEmpty ? name : issuer
        initials = Self.initials(of: text)
        // This is FNV-1a. Swift's own hash would change the colors at every launch.
        let hash = text.searchFolded.utf8.reduce(UInt32(2_166_136_261)) { ($0 ^ UInt32($1)) &* 16_777_619 }
        colorIndex = Int((hash ^ hash >> 16) % UInt32(Self.colors.count))
    }

    private static func initials(of text: String) -> String {
        // What follows an @ is a domain, which many accounts share.
        let words = text.drop { !$0.isLetter && !$0.isNumber }.prefix { $0 != "@" }
            .split { !$0.isLetter && !$0.isNumber && $0 != "." && $0 != "'" }
        guard let word = words.first, let first = word.first else { return "#" }
        let initial = String(first.uppercased().prefix(1))
        // Scripts without case have wide or joined letters, and one of those fills the tile.
        guard first.isCased || first.isASCII else { return initial }
        let rest = word.dropFirst().filter { $0.isLetter || $0.isNumber }
        let innerCapital = word.contains(where: \.isLowercase) ? rest.first(where: \.isUppercase) : nil
        let nextInitial = words.dropFirst().first?.first.flatMap { $0.isCased || $0.isNumber ? $0 : nil }
        return initial + ((nextInitial ?? innerCapital)?.uppercased() ?? String(rest)).prefix(1)
    }
}
