import FobAppModels
import FobGTK
import FobMaintenance

/// The result of one of the doctor's checks. If the app can mend what was found, the row leads there.
@MainActor func diagnosticRow(_ diagnostic: Diagnostic, in workspace: WorkspaceModel) -> Row {
    let icon =
        diagnostic.status == .problem
        ? Icon("dialog-error-symbolic").styled("error") : statusIcon(isFine: diagnostic.status == .ok)
    let fix = diagnostic.fix
    let row = statusRow(diagnostic.title, diagnostic.message.appText, icon: icon) {
        if fix != nil { Icon("go-next-symbolic") }
    }
    guard let fix else { return row }
    return row.onActivate { workspace.open(fix) }
}
