import FobAppModels
import FobGTK
import FobKeyAccounts
import FobVault

@MainActor func securityKeysPage(_ context: PageContext) -> Widget {
    let keys = context.workspace.securityKeys
    let layout = CodeRowLayout(context.workspace)
    return VBox {
        context.header { Button("Scan", run: keys.scan).singleLine().tooltip("Read a key once over NFC") }
        Clamp(
            HBox(spacing: 6) {
                Label("Hold your key to the NFC reader", isAlert: true).wrapping().fillingWidth()
                Button("Cancel", run: keys.cancelScan).singleLine()
            }.styled("tip").padded(12, 0).marginTop(12)
        ).visible(if: keys.isScanning)
        Form { securityKeySections(context.workspace, layout: layout) }.visible(
            if: !keys.visibleSections.isEmpty)
        noSecurityKeyView(keys).visible(if: keys.visibleSections.isEmpty)
    }.onShow { $0.focusWithin() }.bind { _ in layout.isNarrow = context.isFolded }
}

/// A section for each security key.
///
/// - Parameter filter: The search text. A key with no matching account is hidden.
@MainActor func securityKeySections(
    _ workspace: WorkspaceModel, filter: @escaping @autoclosure () -> String = "", layout: CodeRowLayout
)
    -> Widget
{
    Switcher(workspace.securityKeys.visibleSections) { sections in
        guard !sections.isEmpty else { return nil }
        return VBox(spacing: 18) {
            for section in sections {
                let ids = Derived(section.accounts(matching: filter()).map(\.id))
                sectionView(section, ids: ids, layout: layout, in: workspace).visible(
                    if: filter().isEmpty || !ids.value.isEmpty)
            }
        }
    }
}

@MainActor private func sectionView(
    _ section: SecurityKeySection, ids: Derived<[RecordID]>, layout: CodeRowLayout,
    in workspace: WorkspaceModel
)
    -> Widget
{
    let menu = MenuButton(icon: "view-more-symbolic", "More") {
        [
            [MenuAction("Add Account", if: section.isUsable) { workspace.enterSetupKey(for: section) }],
            [
                MenuAction(
                    section.hasPassword ? "Change Password…" : "Set Password…", if: section.isUsable,
                    section.setPassword),
                MenuAction(
                    "Remove Password", if: section.isUsable && section.hasPassword, section.clearPassword),
                MenuAction(
                    section.isPasswordRemembered ? "Forget Password" : "Remember Password",
                    if: section.canRememberPassword,
                    section.toggleRememberPassword),
            ],
            [MenuAction("Reset…", if: section.key != nil, section.reset)],
        ]
    }
    return VBox(spacing: 6) {
        HBox(spacing: 10) {
            Icon(PageID.securityKeys.icon)
            VBox {
                Label(section.title).wrapping().styled("heading")
                Label(section.subtitle).wrapping().styled("caption", "dim-label")
            }.fillingWidth()
            menu.styled("flat").accessibleName("More for \(section.title)").visible(if: section.isPresent)
        }.padded(start: 4, end: 4, 0)
        Switcher(section.isWaitingForTouch ? "Touch your key" : section.errorMessage) {
            $0.isEmpty ? nil : Label($0, isAlert: true).wrapping().styled("tip")
        }
        Switcher(section.needsPassword ? nil : ids.value) { ids in
            Group {
                if ids == nil { Row.button("Password Required", "", "Unlock…", section.unlock) }
                if ids == [], section.isUsable {
                    Row.button("No Accounts Yet", "", "Add…") { workspace.enterSetupKey(for: section) }
                }
                for id in ids ?? [] { keyAccountRow(id, of: section, layout: layout, in: workspace) }
            }
        }
    }
}
