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
                    icon: "network-workgroup-symbolic", "No Connected Apps",
                    "An app that you allow gets the codes of one account, and never its secret.")
            }
            return Form {
                Group("", "Each of these gets the codes of one account without asking you.") {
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
        // A use changes nothing in the vault, so it shows when the user comes back to the window.
        Switcher(context.controller.isFocused ? context.controller.contents.version : nil) { _ in
            VBox {}.task(model.load)
        }
    }.onShow { $0.focusWithin() }
}
