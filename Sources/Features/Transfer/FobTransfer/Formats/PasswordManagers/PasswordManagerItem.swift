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
    var builtInFields: [NamedValue] = []
    /// The fields that its user added.
    var customFields: [NamedValue] = []
    var attachmentCount = 0

    /// - Parameter others: Accounts and passkeys that the format has read from the item by itself.
    func entries(besides others: [ParsedEntry] = [], with context: ImportContext) -> [ParsedEntry] {
        let accounts = codes.compactMap(\.nonBlank).map {
            OTPLink.entry(inField: $0, title: title, user: user, with: context)
        }
        // People keep all sorts of numbers with a login, such as the last digits of a card.
        let telling = (builtInFields + customFields).filter {
            ![.digits, .period].contains($0.role) || $0.hasUsualNumber
        }
        let found = (accounts + others).map {
            addingDetails($0.checked { try $0.check(against: telling) })
        }
        context.leftovers.register(customFields + [NamedValue(context.fieldNames["notes"], note)], of: self)
        if !found.isEmpty, !isTrashed {
            let unused = customFields.count { !$0.value.isEmpty && !OTPLink.hasKnownScheme($0.value) }
            context.summary.countNotImported(unused, "custom field")
            context.summary.countNotImported(attachmentCount, "attachment")
        }
        return found
    }

    func addingDetails(_ candidate: ParsedEntry) -> ParsedEntry {
        candidate.with(note: note, tags: tags, isFavorite: isFavorite, icon: icon, isTrashed: isTrashed)
    }
}
