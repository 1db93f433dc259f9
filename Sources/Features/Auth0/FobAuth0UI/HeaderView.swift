import FobAuth0
import FobAuth0Screens
import FobGTK
import FobText

/// The page's title and its buttons, for a host whose own header knows nothing of the pages.
@MainActor func headerView(_ model: MFAModel, subtitle: String) -> Widget {
    HBox(spacing: 6) {
        Button(icon: "go-previous-symbolic", "Back", run: model.back).styled("flat")
            .visible(if: model.page != .overview)
        VBox {
            Label(model.page.title).ellipsized().styled("title-4")
            Label(subtitle).ellipsized().styled("caption", "dim-label")
        }.fillingWidth()
        mfaHeaderControls(model)
    }.padded(12, 0).marginTop(12)
}

/// The controls at the end of the header, which cancel what is under way or reload.
@MainActor package func mfaHeaderControls(_ model: MFAModel) -> Widget {
    let activity = model.activity
    return HBox(spacing: 6) {
        Spinner("Loading", isSpinning: activity.isBusy)
        Button("Cancel", run: activity.cancel).singleLine().aligned(.fill, .center)
            .visible(if: activity.isBusy)
        Button(icon: "view-refresh-symbolic", "Reload") { await model.load(refreshing: true) }
            .styled("flat").visible(if: model.page == .overview && !activity.isBusy)
    }
}

/// What is under way, or went wrong.
@MainActor func statusView(_ model: MFAModel) -> Widget {
    let activity = model.activity
    var countdown: String {
        plural(
            activity.secondsToWait,
            one: "Auth0 allows only a few requests a minute. Trying again in 1 second.",
            other:
                "Auth0 allows only a few requests a minute. Trying again in \(activity.secondsToWait) seconds."
        )
    }
    return VBox(spacing: 6) {
        Label(countdown).wrapping().visible(if: activity.secondsToWait > 0)
        Label("Log in with your browser to continue.", isAlert: true).wrapping().visible(
            if: model.isLoggingIn)
        Label(model.warning ?? "", isAlert: true).wrapping().styled("warning").visible(
            if: model.warning != nil)
        errorRow(model)
    }.padded(12, 0).marginTop(6)
}

@MainActor private func errorRow(_ model: MFAModel) -> Widget {
    let activity = model.activity
    // Someone who has never logged in has done nothing wrong, so this is not shown as an error.
    var isFirstVisit: Bool { activity.error?.reason == .notLoggedIn }
    var text: String {
        isFirstVisit ? "Log in to see your authentication methods." : activity.error?.description ?? ""
    }
    var needsLogin: Bool { activity.error?.kind == .loginRequired || activity.error?.kind == .mfaRequired }
    // The same input would be rejected again.
    var canRetry: Bool { !needsLogin && activity.error?.kind != .invalid }
    return HBox(spacing: 6) {
        Label(text, isAlert: true).wrapping().fillingWidth().styled("error", if: !isFirstVisit)
        Button("Log In", model.logIn).singleLine().aligned(.fill, .center).styled("suggested-action")
            .visible(if: needsLogin)
        Button("Try Again", activity.retry).singleLine().aligned(.fill, .center).visible(if: canRetry)
    }.visible(if: activity.error != nil)
}

extension MFAModel.Page {
    @MainActor package var title: String {
        switch self {
        case .overview: "Authentication Methods"
        case .methods(let factor): factor.title
        case .renaming: "Rename"
        case .removing: "Remove"
        case .enrolling(let enrollment): "Add \(enrollment.factor.title)"
        }
    }
}
