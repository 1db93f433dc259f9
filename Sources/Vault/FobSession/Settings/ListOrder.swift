/// The order of the accounts in a list. The raw values are stored, and typed by users.
package enum ListOrder: String, CaseIterable, Sendable {
    case manual
    case name
    /// The account that was last used on this computer comes first.
    case recent
}
