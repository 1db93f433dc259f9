import FobLinux
import FobOTP
import FobText
import FobVault

/// A realistic vault with made-up secrets, as Ente's plain export. `fob import` reads it.
package let sixtyAccountsFile = repository / "Tests/Support/sixty-accounts.txt"

extension [AccountDetails] {
    /// The accounts in ``sixtyAccountsFile``, with their tags and favorites.
    package static func sixty() throws -> [AccountDetails] {
        try sixtyAccountsFile.text().split(separator: "\n").map(String.init).map { link in
            let display = try JSON(parsing: OTPAuthComponents(link).firstValue("codedisplay") ?? "")
            var details = AccountDetails(try OTPAuthURI(parsing: link))
            details.tags = display["tags"].items.map(\.string)
            details.isFavorite = display["pinned"].isTrue
            return details
        }
    }
}
