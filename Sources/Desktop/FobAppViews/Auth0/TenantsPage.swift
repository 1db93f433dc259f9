import FobAppModels
import FobAuth0
import FobAuth0Screens
import FobAuth0Storage
import FobAuth0UI
import FobClipboard
import FobGTK

@MainActor func tenantsPage(_ context: PageContext) -> Widget {
    let model = TenantsModel(context.workspace, route: .systemBrowser)
    return VBox {
        Switcher(model.openAccount?.login) { _ in
            VBox {
                if let (login, mfaModel) = model.openAccount {
                    accountHeader(mfaModel, login: login, close: model.close).atEdges(
                        start: context.isFolded, end: true)
                    mfaView(mfaModel, title: nil) {
                        await context.controller.copy($0, accountLabel: nil) != .unprotected
                    }
                } else {
                    context.header()
                    tenantList(model)
                }
            }
        }.fillingHeight()
    }.onHide { Task { await model.close() } }
}

/// Back goes up one page of the account, and from its first page to the list of tenants.
@MainActor private func accountHeader(
    _ model: MFAModel, login: SavedLogin, close: @escaping @MainActor () async -> Void
) -> HeaderBar {
    let title = VBox {
        Label(model.page.title).ellipsized().textCentered().styled("title")
        Label(login.label).ellipsized().textCentered().styled("caption", "dim-label")
    }.aligned(.fill, .center)
    return HeaderBar(title) {
        Button(icon: "go-previous-symbolic", "Back") {
            if model.page == .overview { await close() } else { model.back() }
        }
    } end: {
        mfaHeaderControls(model)
    }
}

@MainActor private func tenantList(_ model: TenantsModel) -> Widget {
    Form {
        Switcher(model.logins) { logins in
            guard !logins.isEmpty else { return nil }
            return Group("Your Accounts") {
                for login in logins {
                    Row(
                        login.tenant.label,
                        login.hasEnded ? "The login of \(login.user) has ended" : login.user,
                        icon: "avatar-default-symbolic"
                    ) {
                        Button(icon: "system-log-out-symbolic", "Log Out") { await model.logOut(login) }
                            .styled("flat").accessibleName("Log Out of \(login.tenant.label)")
                        Icon("go-next-symbolic")
                    }.onActivate { Task { await model.open(login) } }
                }
            }
        }
        recoveryCodes(model).visible(if: model.hasRecoveryCodes)
        Group(
            "Log In to a Tenant",
            "Manage your second factors at an organization that uses Auth0. Ask your administrator for the domain and client ID."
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
    }.onShow { $0.focusWithin() }
}

@MainActor private func recoveryCodes(_ model: TenantsModel) -> Widget {
    VBox {
        Switcher(model.visibleRecoveryCodes) { codes in
            Group(codes.isEmpty ? "" : "Saved Recovery Codes") {
                if codes.isEmpty { Row.button("Saved Recovery Codes", "", "Show…", model.showRecoveryCodes) }
                for saved in codes {
                    Row(
                        child: HBox(spacing: 8) {
                            VBox(spacing: 2) {
                                Label(saved.caption).wrapping().styled("caption", "dim-label")
                                Label(saved.code).wrapping().unhyphenated().styled("monospace", "heading")
                            }.fillingWidth()
                            Button(icon: "edit-copy-symbolic", "Copy Recovery Code") {
                                await model.copy(saved)
                            }
                            .styled("flat")
                        }.padded(12, 8)
                    ).accessibleName("\(saved.caption), \(saved.code)")
                }
            }
        }
    }
}
