import FobText

/// What the report says about one file, apart from its entries.
package struct ImportFileSummary: Sendable {
    /// The kinds of data that a file can hold and Fob does not import.
    enum NotImported {
        case attachment
        case customField
        /// A picture in a web page that gave no account. It may be a logo, or a QR code that is too small to read.
        case picture
        /// An app's ID, a pattern, or anything else in a field for URLs that is not a site.
        case url
        case otherField
        case otherLine
        case otherRow
        /// A word in someone's notes that could be a username or a password.
        case uncertainUsername
        /// A note, an icon or a set of tags that is over its limit.
        case oversizedDetail
        case passkeyPRFSecret
        case passkeyBlob

        fileprivate func label(count: Int) -> String {
            let number = count.withThousandsSeparators
            return switch self {
            case .attachment: plural(count, one: "1 attachment", other: "\(number) attachments")
            case .customField: plural(count, one: "1 custom field", other: "\(number) custom fields")
            case .picture:
                plural(
                    count, one: "1 picture with no readable QR code",
                    other: "\(number) pictures with no readable QR code")
            case .url:
                plural(count, one: "1 URL that is not a site", other: "\(number) URLs that are not sites")
            case .otherField: plural(count, one: "1 other field", other: "\(number) other fields")
            case .otherLine: plural(count, one: "1 other line", other: "\(number) other lines")
            case .otherRow: plural(count, one: "1 other row", other: "\(number) other rows")
            case .uncertainUsername:
                plural(
                    count, one: "1 word that could be a password",
                    other: "\(number) words that could be passwords")
            case .oversizedDetail:
                plural(
                    count, one: "1 oversized note, tag or icon",
                    other: "\(number) oversized notes, tags or icons")
            case .passkeyPRFSecret:
                plural(
                    count, one: "the PRF secret of 1 passkey", other: "the PRF secrets of \(number) passkeys")
            case .passkeyBlob:
                plural(count, one: "the site data of 1 passkey", other: "the site data of \(number) passkeys")
            }
        }
    }

    /// Whether the file was made only to move accounts, and holds its secrets unencrypted.
    var isUnencryptedExport = false
    var hasPasswords = false
    /// Whether some of what was not imported is labeled as backup codes.
    var hasUnreadBackupCodes = false
    /// The counts, in the order in which each kind was first seen.
    private var counts: [(kind: NotImported, count: Int)] = []

    mutating func countNotImported(_ count: Int, _ kind: NotImported) {
        guard count > 0 else { return }
        if let index = counts.firstIndex(where: { $0.kind == kind }) {
            counts[index].count += count
        } else {
            counts.append((kind, count))
        }
    }

    /// A label for each kind of data that was not imported, such as `2 custom fields`.
    var notImported: [String] { counts.map { $0.kind.label(count: $0.count) } }
}
