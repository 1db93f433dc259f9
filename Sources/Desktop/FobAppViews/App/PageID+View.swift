import FobAppModels
import FobGTK

extension PageID {
    var title: String {
        switch self {
        case .codes: "Codes"
        case .luckyCodes: "Lucky Codes"
        case .collection: "Collection"
        case .backups: "Backups"
        case .trash: "Trash"
        case .securityKeys: "Security Keys"
        case .connectedApps: "Connected Apps"
        case .passkeys: "Passkeys"
        case .auth0: "Auth0"
        }
    }

    var icon: String {
        switch self {
        case .codes: "dialog-password-symbolic"
        case .luckyCodes: "starred-symbolic"
        case .collection: "view-grid-symbolic"
        case .backups: "document-open-recent-symbolic"
        case .trash: "user-trash-symbolic"
        case .securityKeys: "media-removable-symbolic"
        case .connectedApps: "network-workgroup-symbolic"
        case .passkeys: "avatar-default-symbolic"
        case .auth0: "security-high-symbolic"
        }
    }

    @MainActor func makeView(_ context: PageContext) -> Widget {
        switch self {
        case .codes: codesPage(context)
        case .luckyCodes: upcomingPage(context)
        case .collection: collectionPage(context)
        case .backups: backupsPage(context)
        case .trash: trashPage(context)
        case .securityKeys: securityKeysPage(context)
        case .connectedApps: connectedAppsPage(context)
        case .passkeys: passkeysPage(context)
        case .auth0: tenantsPage(context)
        }
    }
}
