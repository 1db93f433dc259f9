import FobAuth0
import FobAuth0Screens
import FobGTK
import FobLinux

private struct FactorSummary: Equatable {
    let factor: Factor
    let text: String
}

/// The list of factors.
@MainActor func overviewPage(_ model: MFAModel) -> Widget {
    var summaries: [FactorSummary]? {
        model.factors?.map { FactorSummary(factor: $0, text: model.summary(of: $0)) }
    }
    return VBox {
        StatusPage(icon: "", "Loading…", "").visible(if: model.factors == nil && model.activity.isBusy)
        Switcher(summaries) { summaries in summaries.map { factorList(model, $0) } }
    }
}

@MainActor private func factorList(_ model: MFAModel, _ summaries: [FactorSummary]) -> Widget {
    guard !summaries.isEmpty else {
        return StatusPage(
            icon: "security-low-symbolic", "Nothing to Set Up",
            "This tenant offers you no authentication methods.")
    }
    return Form {
        Group {
            for summary in summaries {
                Row(summary.factor.title, summary.text, icon: summary.factor.icon) {
                    Icon("go-next-symbolic")
                }
                .onActivate { Task { await model.open(summary.factor) } }
            }
        }
    }.onShow { $0.focusWithin() }
}

/// The saved methods of one factor.
@MainActor func methodsPage(_ model: MFAModel, of factor: Factor) -> Widget {
    Switcher(model.methods(of: factor)) { methods in
        Form {
            if methods.isEmpty {
                Label("None is set up.").textCentered().styled("dim-label")
            } else {
                Group { for method in methods { methodRow(model, method, icon: factor.icon) } }
            }
            if model.canAdd(factor) {
                primaryButton("Add \(factor.title)", model.activity) { await model.add(factor) }
            }
        }.onShow { $0.focusWithin() }
    }
}

@MainActor private func methodRow(_ model: MFAModel, _ method: AuthenticationMethod, icon: String) -> Widget {
    var details: [String] = []
    // Without a name, the address is already the title.
    if method.name != nil, let address = method.address { details.append(address) }
    if !method.isConfirmed { details.append("Unfinished") }
    if let createdAt = method.createdAt { details.append("Added \(TimeFormat.date(createdAt))") }
    return Row(method.title, details.joined(separator: " · "), icon: icon) {
        Button(icon: "document-edit-symbolic", "Rename \(method.title)", run: { model.beginRenaming(method) })
            .styled("flat").visible(if: method.canBeRenamed)
        Button(icon: "user-trash-symbolic", "Remove \(method.title)", run: { model.beginRemoving(method) })
            .styled("flat")
    }.unfocusable()
}

@MainActor func renamePage(_ model: MFAModel) -> Widget {
    Form {
        Group { EntryRow("Name", Editable(model, \.name)) { Task { await model.confirm() } }.focusedOnShow() }
        primaryButton("Save", model.activity, model.confirm)
    }
}

@MainActor func removePage(_ model: MFAModel, _ method: AuthenticationMethod) -> Widget {
    StatusPage(
        icon: "", "Remove \(method.title)?",
        "You will no longer be able to log in with it. Make sure that you have another method."
    ) {
        Button("Cancel", run: model.back).styled("pill").focusedOnShow()
        Button("Remove", model.confirm).styled("pill", "destructive-action").enabled(
            if: !model.activity.isBusy)
    }
}
