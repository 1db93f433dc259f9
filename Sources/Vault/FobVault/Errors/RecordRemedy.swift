import FobText

/// What the user can do when the vault refuses to add or change a record.
package enum RecordRemedy: Remedy {
    case removeTags
    case removeSites
    case checkSites
    case writeSiteAsDomain
    case writeSiteInASCII
    case addFewerAccounts
    case purgeAndAddAgain
    case enrollAgain
    case purgeAccounts
    case purgePasskeys

    package var advice: String {
        switch self {
        case .removeTags, .removeSites: "Remove some."
        case .checkSites: "Check its list of sites."
        case .writeSiteAsDomain: "Write it like example.com or https://example.com/login."
        case .writeSiteInASCII: "Write an international domain in its xn-- form."
        case .addFewerAccounts: "Add fewer, or remove and purge some."
        case .purgeAndAddAgain: "To start again, remove and purge the account, then add it."
        case .enrollAgain: "Enroll it again at the site."
        case .purgeAccounts: "Remove and purge some accounts first."
        case .purgePasskeys: "Purge some first."
        }
    }
}
