import FobAuth0
import FobAuth0Screens
import FobGTK
import FobLinux

/// - Parameter copy: Puts a secret on the clipboard, and returns whether it will be cleared again.
@MainActor package func mfaView(
    _ model: MFAModel, title: String, copy: @escaping @MainActor (String) async -> Bool
) -> Widget {
    let content = VBox {
        Clamp(bar(model, title: title))
        Switcher(model.page) { page in
            switch page {
            case .overview:
                VBox {
                    StatusPage(icon: "", "Loading…", "").visible(
                        if: model.factors == nil && model.activity.isBusy)
                    Switcher(
                        model.factors.map { factors in factors.map { [$0.rawValue, model.summary(of: $0)] } }
                    ) { _ in overview(model, factors: model.factors) }
                }
            case .methods(let factor):
                Switcher(model.methods(of: factor)) { _ in savedMethods(model, of: factor) }
            case .renaming: renaming(model)
            case .removing(let method): removing(model, method)
            case .enrolling(let enrolment):
                enrollmentView(enrolment, activity: model.activity) { secret in
                    Task {
                        model.showToast(
                            await copy(secret) ? "Copied" : "Copied; clear the clipboard yourself")
                    }
                }
            }
        }.fillingHeight()
    }
    return ToastOverlay(content).bind { $0.show(model.toast) }.styled("fob-mfa").fillingHeight()
        .fillingWidth()
        .shortcuts(
            [MenuAction("Back", shortcut: "Escape|<Alt>Left", if: model.page != .overview, run: model.back)],
            .within
        )
        .task { await model.load() }
        // Out of view, it must not keep the login's port or a countdown.
        .onHide(model.activity.cancel)
}

/// Where the user is, and what is under way or went wrong.
@MainActor private func bar(_ model: MFAModel, title: String) -> Widget {
    let activity = model.activity
    var heading: String {
        switch model.page {
        case .overview: "Authentication Methods"
        case .methods(let factor): factor.title
        case .renaming: "Rename"
        case .removing: "Remove"
        case .enrolling(let enrolment): "Add \(enrolment.factor.title)"
        }
    }
    var isWelcome: Bool { model.factors == nil && activity.error == .loginRequired }
    var needsLogin: Bool { activity.error?.kind == .loginRequired || activity.error?.kind == .mfaRequired }
    return VBox(spacing: 6) {
        HBox(spacing: 6) {
            Button(icon: "go-previous-symbolic", "Back", run: model.back).styled("flat").visible(
                if: model.page != .overview)
            VBox {
                Label(heading).ellipsized().styled("title-4")
                Label(title).ellipsized().styled("caption", "dim-label")
            }.fillingWidth()
            Spinner("Loading", isSpinning: activity.isBusy)
            Button("Cancel", run: activity.cancel).singleLine().aligned(.fill, .center).visible(
                if: activity.isBusy)
            Button(icon: "view-refresh-symbolic", "Reload") { await model.load(refreshing: true) }.styled(
                "flat"
            ).visible(if: model.page == .overview && !activity.isBusy)
        }
        Label("Auth0 allows only a few calls a minute. Trying again in \(activity.secondsToWait) s.")
            .wrapping().visible(if: activity.secondsToWait > 0)
        Label("Auth0 wants you to log in. Do that in your browser, and this carries on.", isAlert: true)
            .wrapping().visible(if: model.isLoggingIn)
        HBox(spacing: 6) {
            Label(
                isWelcome ? "Log in to see your authentication methods." : activity.error?.description ?? "",
                isAlert: true
            ).wrapping().fillingWidth().styled("error", if: !isWelcome)
            Button("Log In", model.logIn).singleLine().aligned(.fill, .center).styled("suggested-action")
                .visible(if: needsLogin)
            Button("Try Again", activity.retry).singleLine().aligned(.fill, .center).visible(
                if: !needsLogin && activity.error?.kind != .invalid)
        }.visible(if: activity.error != nil)
    }.padded(12, 0).marginTop(12)
}

@MainActor private func overview(_ model: MFAModel, factors: [Factor]?) -> Widget? {
    guard let factors else { return nil }
    guard !factors.isEmpty else {
        return StatusPage(
            icon: "security-low-symbolic", "Nothing to Set Up",
            "This tenant offers you no authentication methods.")
    }
    return Form {
        Group {
            for factor in factors {
                Row(factor.title, model.summary(of: factor)) { Icon("go-next-symbolic") }.onActivate {
                    Task { await model.open(factor) }
                }
            }
        }
    }.onShow { $0.focusWithin() }
}

@MainActor private func savedMethods(_ model: MFAModel, of factor: Factor) -> Widget {
    let methods = model.methods(of: factor)
    return Form {
        if methods.isEmpty {
            Label("You have none.").textCentered().styled("dim-label")
        } else {
            Group {
                for method in methods {
                    let facts = [
                        method.name == nil ? nil : method.address, method.isConfirmed ? nil : "Unfinished",
                        method.createdAt.map { "Added \(TimeFormat.localToTheMinute($0))" },
                    ]
                    Row(method.title, facts.compactMap(\.self).joined(separator: " · ")) {
                        Button(
                            icon: "document-edit-symbolic", "Rename \(method.title)",
                            run: { model.beginRenaming(method) }
                        ).styled("flat").visible(if: method.canBeRenamed)
                        Button(
                            icon: "user-trash-symbolic", "Remove \(method.title)",
                            run: { model.beginRemoving(method) }
                        ).styled("flat")
                    }.unfocusable()
                }
            }
        }
        if model.canAdd(factor) {
            mainButton("Add \(factor.title)", model.activity) { await model.add(factor) }
        }
    }.onShow { $0.focusWithin() }
}

@MainActor private func renaming(_ model: MFAModel) -> Widget {
    Form {
        Group { EntryRow("Name", Editable(model, \.name)) { Task { await model.confirm() } }.focusedOnShow() }
        mainButton("Save", model.activity, model.confirm)
    }
}

@MainActor private func removing(_ model: MFAModel, _ method: AuthenticationMethod) -> Widget {
    StatusPage(
        icon: "", "Remove \(method.title)?",
        "You will no longer be able to log in with it. Make sure that you have another way."
    ) {
        Button("Keep It", run: model.back).styled("pill").focusedOnShow()
        Button("Remove", model.confirm).styled("pill", "destructive-action").enabled(
            if: !model.activity.isBusy)
    }
}

@MainActor func mainButton(
    _ title: String, _ activity: MFAActivity, _ work: @escaping @MainActor () async -> Void
) -> Widget {
    Button(title, work).styled("pill", "suggested-action").aligned(.center).enabled(if: !activity.isBusy)
}
