import FobAppModels
import FobCodeList
import FobGTK

@MainActor func codesPage(_ context: PageContext) -> Widget {
    Switcher(
        context.controller.accountIndex.accounts.isEmpty
            && context.workspace.securityKeys.visibleSections.isEmpty
    ) {
        $0 ? emptyPage(context) : AccountListPage(context).view
    }
}

@MainActor private func emptyPage(_ context: PageContext) -> Widget {
    let actions = context.addActions
    return VBox {
        context.header { actions.menuButton }
        Clamp(unconfirmedRecoveryCodeBanner(context.workspace.unlockModel).padded(12, 0))
        StatusPage(
            icon: PageID.codes.icon, "No Accounts Yet",
            "Scan the QR code that a website shows, or import your accounts from another app. You can also drop or paste an image here."
        ) {
            Button(actions.scanScreen.title, run: actions.scanScreen.run).styled("pill", "suggested-action")
                .focusedOnShow()
            for action in [actions.scanWithCamera, actions.importFromApp, actions.enterSetupKey] {
                Button(action.title, run: action.run).styled("pill")
            }
        }
    }.shortcuts([context.undoAction])
}
