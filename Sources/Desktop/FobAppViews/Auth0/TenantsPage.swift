import FobAppModels
import FobAuth0
import FobAuth0Storage
import FobAuth0UI
import FobClipboard
import FobGTK

@MainActor func tenantsPage(_ context: PageContext) -> Widget {
    let model = TenantsModel(context.workspace, route: .systemBrowser)
    return VBox {
        context.header { Button("Tenants", model.close).singleLine().visible(if: model.openAccount != nil) }
        Switcher(model.openAccount?.login) { _ in
            guard let (login, mfaModel) = model.openAccount else { return tenantList(model) }
            return mfaView(mfaModel, title: login.label) {
                await context.controller.copy($0, accountLabel: nil) != .unprotected
            }
        }.fillingHeight()
    }.onHide { Task { await model.close() } }
}

@MainActor private func tenantList(_ model: TenantsModel) -> Widget {
    Form {
        Switcher(model.logins) { logins in
            guard !logins.isEmpty else { return nil }
            return Group("Your Accounts") {
                for login in logins {
                    Row(
                        login.tenant.label,
                        login.hasEnded ? "The login of \(login.user) has ended" : login.user
                    ) {
                        Button("Open") { await model.open(login) }.singleLine().accessibleName(
                            "Open \(login.tenant.label)")
                        Button("Log Out") { await model.logOut(login) }.singleLine().accessibleName(
                            "Log Out of \(login.tenant.label)")
                    }.unfocusable()
                }
            }
        }
        Group(
            "Log In to a Tenant",
            "Ask your administrator for the domain and client ID."
        ) {
            EntryRow("Domain", Editable(model, \.domain)) { Task { await model.logIn() } }
            EntryRow("Client ID", Editable(model, \.clientID)) { Task { await model.logIn() } }
        }
        Button("Log In", model.logIn).styled("pill", "suggested-action").aligned(.center).visible(
            if: model.loginTask == nil)
        HBox(spacing: 12) {
            Label("Continue in your browser.", isAlert: true)
            Button("Cancel", run: { model.loginTask?.cancel() }).singleLine()
        }.aligned(.center).visible(if: model.loginTask != nil)
        Group { Row.button("Saved Recovery Codes", "", "Show…", model.showRecoveryCodes) }.visible(
            if: model.hasRecoveryCodes)
    }.onShow { $0.focusWithin() }
}
