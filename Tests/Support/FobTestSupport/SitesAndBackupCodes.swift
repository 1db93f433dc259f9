import FobOTP
import FobVault

extension [BackupCode] {
    /// Codes from their texts. A text that ends in `!` is a used code.
    package init(texts: String...) {
        self = texts.compactMap {
            BackupCode(Secret($0.filter { $0 != "!" }.utf8), isUsed: $0.hasSuffix("!"))
        }
    }

    /// The texts, with `!` after each used code.
    package var texts: [String] { map { $0.text.revealText() + ($0.isUsed ? "!" : "") } }
}

extension [Site] {
    package var texts: [String] { map(\.description) }
}

extension AccountDetails {
    package func with(sites: [String] = [], backupCodes: [BackupCode] = []) throws -> AccountDetails {
        var details = self
        details.sites = try sites.map(Site.init).sorted()
        details.backupCodes = backupCodes
        return details
    }
}

extension Records {
    package func owner(_ issuer: String) throws -> BackupCodeOwner { .account(try account(issuer)) }

    package func backupCodeTexts(_ issuer: String) throws -> [String] {
        backupCodes(of: try owner(issuer)).texts
    }
}
