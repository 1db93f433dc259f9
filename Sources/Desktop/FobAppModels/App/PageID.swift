/// Identifies a page of the sidebar. The cases are in the sidebar's order.
package enum PageID: CaseIterable, Sendable {
    case codes, luckyCodes, collection, backups, trash, securityKeys, connectedApps, passkeys, auth0
}
