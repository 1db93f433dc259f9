import FobAppModels
import FobGTK

extension PageID {
    var title: String {
        switch self {
        case .codes: "Codes"
        case .luckyCodes: "Lucky"
        case .checkUp: "Check-Up"
        case .help: "Help"
        case .backups: "Backups"
        case .trash: "Trash"
        case .securityKeys: "Security Keys"
        case .connectedApps: "Connected Apps"
        case .passkeys: "Passkeys"
        case .auth0: "Auth0"
        case .phone: "Phone"
        }
    }

    var icon: String {
        switch self {
        case .codes: "input-dialpad-symbolic"
        case .luckyCodes: "app.fob.Fob-lucky-symbolic"
        case .checkUp: "object-select-symbolic"
        case .help: "help-browser-symbolic"
        case .backups: "document-open-recent-symbolic"
        case .trash: "user-trash-symbolic"
        case .securityKeys: "media-removable-symbolic"
        case .connectedApps: "network-workgroup-symbolic"
        case .passkeys: "dialog-password-symbolic"
        case .auth0: "security-high-symbolic"
        case .phone: "phone-symbolic"
        }
    }

    var shortcut: String {
        let position = (Self.allCases.firstIndex(of: self) ?? 0) + 1
        return self == .help ? Shortcuts.help : "<Alt>\(position % 10)"
    }

    @MainActor func makeView(_ context: PageContext) -> Widget {
        switch self {
        case .codes: codesPage(context)
        case .luckyCodes: luckyPage(context)
        case .checkUp: checkUpPage(context)
        case .help: helpPage(context)
        case .backups: backupsPage(context)
        case .trash: trashPage(context)
        case .securityKeys: securityKeysPage(context)
        case .connectedApps: connectedAppsPage(context)
        case .passkeys: passkeysPage(context)
        case .auth0: tenantsPage(context)
        case .phone: phonePage(context)
        }
    }
}
