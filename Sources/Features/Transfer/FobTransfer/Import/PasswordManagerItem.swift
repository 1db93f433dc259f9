import FobOTP
import FobText

/// One item of a password manager.
struct PasswordManagerItem {
    var title = ""
    var user = ""
    var note = ""
    var tags: [String] = []
    var isFavorite = false
    var icon: [UInt8]?
    var isTrashed = false
    /// What is in the fields that the app has for one-time codes: links or bare secrets.
    var codes: [String] = []
    /// The app's own fields beside those.
    var siblings: [NamedValue] = []
    /// The fields that its user added.
    var customFields: [NamedValue] = []
    var attachmentCount = 0

    /// - Parameter others: Accounts and passkeys that the format has read from the item by itself.
    func entries(besides others: [ParsedEntry] = [], with reading: ImportContext) -> [ParsedEntry] {
        let accounts = codes.compactMap(\.nonBlank).map {
            OTPLink.entry(inField: $0, title: title, user: user, with: reading)
        }
        // People keep all sorts of numbers with a login, such as the last digits of a card.
        let telling = (siblings + customFields).filter {
            ![.digits, .period].contains($0.role) || $0.hasUsualNumber
        }
        let found = (accounts + others).map {
            addingDetails($0.checked { try $0.check(against: telling) })
        }
        reading.leftovers.consider(customFields + [NamedValue(reading.fieldNames["notes"], note)], of: self)
        if !found.isEmpty, !isTrashed {
            let unused = customFields.count { !$0.value.isEmpty && !OTPLink.hasKnownScheme($0.value) }
            reading.remarks.leaveBehind(unused, "custom field")
            reading.remarks.leaveBehind(attachmentCount, "attachment")
        }
        return found
    }

    func addingDetails(_ candidate: ParsedEntry) -> ParsedEntry {
        candidate.with(note: note, tags: tags, isFavorite: isFavorite, icon: icon, isTrashed: isTrashed)
    }
}
