import FobAppModels
import FobGTK
import FobGrants

@MainActor func connectedAppsPage(_ context: PageContext) -> Widget {
    let model = ConnectedAppsModel(controller: context.controller)
    return VBox {
        context.header()
        Switcher(model.grants) { grants in
            guard let grants else { return nil }
            guard !grants.isEmpty else { return noConnectedApps(context.workspace) }
            return Form {
                Group("", "Each of these apps can get the codes of one account without asking you.") {
                    for grant in grants {
                        Row.button(
                            grant.label,
                            "\(grant.accountLabel)\n\(grant.destination)\n\(grant.usage.summary)", "Revoke…"
                        ) {
                            await model.revoke(grant)
                        }
                    }
                }
            }
        }
        // Fetching a code does not change the vault, so the usage is reloaded when the window gets the focus.
        reloader(
            whenChanged: context.controller.isFocused ? context.controller.contents.version : nil, model.load)
    }.onShow { $0.focusWithin() }
}

@MainActor private func noConnectedApps(_ workspace: WorkspaceModel) -> Widget {
    setupPage(
        "No Connected Apps",
        "An app that supports Fob, such as a VPN client, can get the codes of one account. It never gets the setup key."
    ) {
        Group("How an App Connects") {
            Row("1. The app asks for a code", "Look for Fob in its sign-in settings")
            Row("2. You choose the account", "Fob shows which app is asking, and you allow it or cancel")
            Row("3. The app is listed here", "You can revoke its access at any time")
        }
        Group {
            Row.button("Browser Extension", "Fill in codes on websites", "Set Up") {
                workspace.showPreferences(at: .browser)
            }
        }
    }
}
