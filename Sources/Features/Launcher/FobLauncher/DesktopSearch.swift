import FobAccounts
import FobLinux
import FobSession
import FobText
import FobVault

/// What GNOME's search and KRunner may know of a vault: the names of accounts, and only while it is unlocked.
///
/// Each keystroke of any search on the desktop comes here. So searching never prompts, and never postpones the lock.
package struct DesktopSearch {
    /// It has no code, because the desktop shows and caches its results.
    package struct Result: Equatable {
        package let id: String
        package let title: String
        package let detail: String
    }

    private let session: Session

    private static let resultLimit = 8
    /// One letter would put accounts into every search.
    private static let minimumQueryLength = 2

    package init(_ session: Session) { self.session = session }

    /// The best matches first.
    package func results(for text: String) -> [Result] {
        guard text.trimmed.count >= Self.minimumQueryLength, let vault,
            let accounts = try? Self.accounts(in: vault)
        else { return [] }
        return Ranking(Query(text), recentUse: vault.recentUse).matches(among: accounts).prefix(
            Self.resultLimit
        )
        .map(Result.init)
    }

    package func results(withIDs ids: [String]) -> [Result] {
        guard let vault, let accounts = try? Self.accounts(in: vault) else { return [] }
        return ids.compactMap { id in accounts.first { $0.id.description == id } }.map(Result.init)
    }

    /// The account of a result that the user has chosen. Choosing one does postpone the lock.
    package func choose(_ id: String) throws -> (account: Account, vault: Vault) {
        guard let vault else {
            throw Failure(isOn ? "Fob is locked." : "Desktop search is turned off in Fob.", code: .locked)
        }
        guard let account = try Self.accounts(in: vault).first(where: { $0.id.description == id }) else {
            throw Failure("That account is no longer in the vault.")
        }
        _ = session.isUnlockedInAgent(restartingIdleTimer: true)
        return (account, vault)
    }

    /// Why this desktop will show no accounts even with the setting on, or `nil` if it will.
    package static func obstacle(in environment: Environment) -> String? {
        let systemFolders = (environment["XDG_DATA_DIRS"] ?? "/usr/local/share:/usr/share").split(
            separator: ":"
        )
        .map { Path(String($0)) }
        let userFolder =
            environment["XDG_DATA_HOME"].map(Path.init) ?? environment.homeFolder.map { $0 / ".local/share" }
        func isMissing(_ file: String, from folders: [Path?]) -> Bool {
            folders.allSatisfy { $0.map { ($0 / file).isAbsent } ?? true }
        }
        let name = "\(Release.applicationID).Search"
        let isFound: Bool
        switch Desktop(environment) {
        case .gnome: isFound = !isMissing("gnome-shell/search-providers/\(name).ini", from: systemFolders)
        case .plasma:
            isFound = !isMissing("krunner/dbusplugins/\(name).desktop", from: systemFolders + [userFolder])
        default: return "This needs GNOME or Plasma."
        }
        return isFound
            ? nil
            : "The desktop does not look where Fob is installed. Install Fob under /usr/local, or add its share folder to XDG_DATA_DIRS."
    }

    private var isOn: Bool { session.device[.desktopSearch] == "on" }

    private var vault: Vault? {
        guard isOn, (try? session.isLocked()) == false else { return nil }
        return session.opened?.vault
    }

    private static func accounts(in vault: Vault) throws -> [Account] {
        try vault.accountRecords().accounts.active
    }
}

extension DesktopSearch.Result {
    fileprivate init(_ account: Account) {
        id = account.id.description
        title = account.label.escapingControlCharacters
        detail = "Copy the code"
    }
}
