import FobUnicode

/// The placeholder for a missing icon: a white letter on a color that is derived from the account's name.
package struct Monogram: Equatable, Sendable {
    package let letter: String
    /// An index in ``colors``.
    package let colorIndex: Int

    /// The background colors. White text has a contrast ratio of at least 4.5 on each.
    package static let colors: [UInt32] = [
        0x1A5FB4, 0x1B7F4F, 0xB34700, 0xC01C28, 0x813D9C, 0x865E3C, 0x0E7490, 0xA8266F, 0x4F46A5, 0x5E5C64,
    ]

    package init(issuer: String, name: String) {
        let text = issuer.isEmpty ? name : issuer
        letter = text.first { $0.isLetter || $0.isNumber }.map { String($0.uppercased().prefix(1)) } ?? "#"
        colorIndex = text.searchFolded.utf8.reduce(0) { ($0 * 31 + Int($1)) % 1009 } % Self.colors.count
    }
}
