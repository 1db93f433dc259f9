import FobGTK

/// One entry of the sidebar. To add a page, write a function that makes it and list it here.
@MainActor struct Page {
    let title: String
    let icon: String
    let make: @MainActor (PageContext) -> Widget

    static let keys = Page(title: "Security Keys", icon: "media-removable-symbolic", make: securityKeysPage)

    static let all = [
        Page(title: "Codes", icon: "dialog-password-symbolic", make: codesPage),
        Page(title: "Lucky Codes", icon: "starred-symbolic", make: upcomingPage),
        Page(title: "Collection", icon: "view-grid-symbolic", make: collectionPage),
        Page(title: "Backups", icon: "document-open-recent-symbolic", make: backupsPage),
        Page(title: "Trash", icon: "user-trash-symbolic", make: trashPage),
        keys,
        Page(title: "Connected Apps", icon: "network-workgroup-symbolic", make: connectedAppsPage),
        Page(title: "Passkeys", icon: "avatar-default-symbolic", make: passkeysPage),
        Page(title: "Auth0", icon: "security-high-symbolic", make: tenantsPage),
    ]
}
