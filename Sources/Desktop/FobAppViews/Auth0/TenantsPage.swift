import FobAppModels
import FobAuth0
import FobAuth0Storage
import FobAuth0UI
import FobClipboard
import FobGTK

@MainActor func tenantsPage(_ frame: PageContext) -> Widget {
    let screen = TenantsModel(frame.workspace, route: .systemBrowser)
    return VBox {
        frame.header { Button("Tenants", screen.close).singleLine().visible(if: screen.shown != nil) }
        Switcher(screen.shown?.login) { _ in
            guard let (login, model) = screen.shown else { return tenants(screen) }
            return mfaView(model, title: login.label) {
                await frame.controller.copy($0, accountLabel: nil) != .unprotected
            }
        }.fillingHeight()
    }.onHide { Task { await screen.close() } }
}

@MainActor private func tenants(_ screen: TenantsModel) -> Widget {
    Form {
        Switcher(screen.logins) { logins in
            guard !logins.isEmpty else { return nil }
            return Group("Your Accounts") {
                for login in logins {
                    Row(login.tenant.label, login.user) {
                        Button("Open") { await screen.open(login) }.singleLine().accessibleName(
                            "Open \(login.tenant.label)")
                        Button("Log Out") { await screen.logOut(login) }.singleLine().accessibleName(
                            "Log Out of \(login.tenant.label)")
                    }.unfocusable()
                }
            }
        }
        Group(
            "Log In to a Tenant",
            "Its administrator has these two. To try this out, run 'fob auth0 sandbox' in a terminal."
        ) {
            EntryRow("Domain", Editable(screen, \.domain)) { Task { await screen.logIn() } }
            EntryRow("Client ID", Editable(screen, \.clientID)) { Task { await screen.logIn() } }
        }
        Button("Log In", screen.logIn).styled("pill", "suggested-action").aligned(.center).visible(
            if: screen.loggingIn == nil)
        HBox(spacing: 12) {
            Label("Log in in your browser.", isAlert: true)
            Button("Cancel", run: { screen.loggingIn?.cancel() }).singleLine()
        }.aligned(.center).visible(if: screen.loggingIn != nil)
        Group { Row.button("Recovery Codes in Your Vault", "", "Show…", screen.showRecoveryCodes) }.visible(
            if: screen.hasRecoveryCodes)
    }.onShow { $0.focusWithin() }
}
