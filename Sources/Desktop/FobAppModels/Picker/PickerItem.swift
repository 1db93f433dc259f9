import FobAccounts
import FobHardware
import FobKeyAccounts
import FobLinux
import FobVault

/// Something that the picker lists.
enum PickerItem: Sendable {
    case account(Account)
    case keyAccount(KeyAccount)
    /// A security key whose accounts are listed once its password is entered.
    case lockedKey(SecurityKey)

    /// This stays the same while the list changes around the item.
    var id: RecordID {
        switch self {
        case .account(let account): account.id
        case .keyAccount(let account): account.id
        case .lockedKey(let key): RecordID(derivedFrom: key.status.salt)
        }
    }

    func row(at now: UnixTime, hidingCode: Bool) -> PickerRow {
        switch self {
        case .account(let account):
            var row = PickerRow(issuer: account.issuer, name: account.name, label: account.label)
            row.account = account
            if !hidingCode { row.show(try? Code(of: account.generator, at: now)) }
            return row
        case .keyAccount(let account):
            var row = PickerRow(
                issuer: account.credential.issuer, name: account.credential.name, label: account.label)
            row.location = account.location
            if !hidingCode { row.show(account.code(at: now)) }
            if account.needsTouch { row.code = "Touch" }
            return row
        case .lockedKey(let key):
            return PickerRow(
                issuer: key.label, name: "Enter its password to see its accounts",
                label: "Unlock \(key.label)")
        }
    }
}

/// What one row of the picker shows.
package struct PickerRow: Equatable {
    package let issuer: String
    package let name: String
    package let label: String
    /// The account, if it is in the vault.
    package var account: Account?
    /// Which security key the account is on, if any.
    package var location = ""
    package var code = ""

    package var title: String { issuer.isEmpty ? label : issuer }

    package var subtitle: String {
        [issuer.isEmpty ? "" : name, location].filter { !$0.isEmpty }.joined(separator: " · ")
    }

    fileprivate mutating func show(_ code: Code?) { self.code = code.map { Code.grouped($0.text) } ?? "" }
}
