import FobAppModels
import FobGTK
import FobGrants

@MainActor func connectedAppsPage(_ context: PageContext) -> Widget {
    let model = ConnectedAppsModel(controller: context.controller)
    return VBox {
        context.header()
        Switcher(model.grants) { grants in
            guard let grants else { return nil }
            guard !grants.isEmpty else {
                return StatusPage(
                    icon: PageID.connectedApps.icon, "No Connected Apps",
                    "Apps that you allow to get codes appear here. Each gets the codes of one account, and never its secret."
                )
            }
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
