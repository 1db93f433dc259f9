import FobAuth0
import FobAuth0Screens
import FobGTK

/// All the screens of an ``MFAModel``.
///
/// - Parameter title: The second line of the header. With `nil` there is no header, and the host shows its own.
/// - Parameter copy: Puts a secret on the clipboard, and returns whether it will be cleared automatically.
@MainActor package func mfaView(
    _ model: MFAModel, title: String?, copy: @escaping @MainActor (String) async -> Bool
) -> Widget {
    func copyAndReport(_ secret: String) {
        Task {
            let willBeCleared = await copy(secret)
            model.showToast(willBeCleared ? "Copied" : "Copied; clear the clipboard yourself")
        }
    }
    let content = VBox {
        if let title { Clamp(headerView(model, subtitle: title)) }
        Clamp(statusView(model))
        Switcher(model.page) { page in
            switch page {
            case .overview: overviewPage(model)
            case .methods(let factor): methodsPage(model, of: factor)
            case .renaming: renamePage(model)
            case .removing(let method): removePage(model, method)
            case .enrolling(let enrollment):
                enrollmentView(enrollment, activity: model.activity, copy: copyAndReport)
            }
        }.fillingHeight()
    }
    let back = MenuAction("Back", shortcut: "Escape|<Alt>Left", if: model.page != .overview, run: model.back)
    return ToastOverlay(content).bind { $0.show(model.toast) }
        .styled("fob-mfa").fillingHeight().fillingWidth()
        .shortcuts([back], .within)
        .task { await model.load() }
        // A hidden widget must not hold the login's port or keep a countdown running.
        .onHide(model.activity.cancel)
}
