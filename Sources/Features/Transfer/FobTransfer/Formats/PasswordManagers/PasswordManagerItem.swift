import FobOTP
import FobText
import FobVault

/// One item of a password manager.
struct PasswordManagerItem {
    var title = ""
    var user = ""
    var note = ""
    var tags: [String] = []
    var isFavorite = false
    var icon: [UInt8]?
    var isTrashed = false
    /// What the item's fields for URLs hold, whether or not it is a site. One that the app does not use as a
    /// site is `nil`.
    var urls: [String?] = []
    /// The values of the fields that the app has for one-time codes. Each is a link or a bare secret.
    var otpValues: [String] = []
    /// The app's other standard fields.
    var builtInFields: [NamedValue] = []
    /// The fields that the user added.
    var customFields: [NamedValue] = []
    var attachmentCount = 0

    /// - Parameter others: Accounts and passkeys that the format itself has already read from the item.
    func entries(besides others: [ParsedEntry] = [], with context: ImportContext) -> [ParsedEntry] {
        let accounts = otpValues.compactMap(\.nonBlank).map {
            OTPLink.entry(inField: $0, title: title, user: user, with: context)
        }
        // People store all sorts of numbers with a login, such as the last digits of a card. Only a number that is
        // usual for its parameter can contradict a code.
        let possibleParameters = (builtInFields + customFields).filter {
            ![.digits, .period].contains($0.role) || $0.hasUsualNumber
        }
        let found = (accounts + others).map { entry in
            addingDetails(to: entry.checked { try $0.check(against: possibleParameters) })
        }
        context.leftovers.register(customFields + [NamedValue(context.fieldNames["notes"], note)], of: self)
        guard !found.isEmpty, !isTrashed else { return found }
        // A passkey has its own site, and no place for backup codes.
        let hasAccount = found.contains { !$0.isPasskey }
        let sites = hasAccount ? context.sites(in: urls) : []
        let (codes, otherFields) = hasAccount ? context.backupCodes(in: customFields) : ([], customFields)
        let unused = otherFields.count { !$0.value.isEmpty && !OTPLink.hasKnownScheme($0.value) }
        context.summary.countNotImported(unused, .customField)
        context.summary.countNotImported(attachmentCount, .attachment)
        return found.map { $0.adding(sites: sites, backupCodes: codes) }
    }

    func addingDetails(to entry: ParsedEntry) -> ParsedEntry {
        entry.with(note: note, tags: tags, isFavorite: isFavorite, icon: icon, isTrashed: isTrashed)
    }
}
