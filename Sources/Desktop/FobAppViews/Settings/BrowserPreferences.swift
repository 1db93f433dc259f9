import FobAppModels
import FobExtension
import FobGTK

@MainActor func browserPreferences(_ model: BrowserSetupModel, virtualKey: Widget, passkeys: Widget) -> Widget
{
    let statuses = Derived(model.statuses)
    return Form {
        virtualKey
        VBox(spacing: 6) {
            Label("Browser Extension").wrapping().styled("heading")
            Label(ExtensionSetup.introduction).wrapping().styled("dim-label")
        }
        Label(model.problem).wrapping().visible(if: !model.problem.isEmpty)
        Switcher(statuses.value) { statuses in
            VBox(spacing: 24) { for status in statuses { browserGroup(status, of: model) } }
        }
        passkeys
    }.whileShown(start: model.startWatching, stop: model.stopWatching)
        .bind { _ in if model.isFocused { model.refresh() } }
}

@MainActor private func browserGroup(_ status: BrowserStatus, of model: BrowserSetupModel) -> Widget {
    let browser = status.browser
    let isConnectable = status.steps.first?.action == .connect
    let heading = HBox(spacing: 12) {
        Icon(status.icon).styled("success", if: status.works)
        VBox(spacing: 2) {
            Label(browser.name).wrapping().styled("heading")
            Label(status.summary).wrapping().styled("dim-label")
        }.fillingWidth().aligned(.fill, .center)
        if isConnectable {
            Button("Connect") { await model.connect(browser) }.singleLine().aligned(.fill, .center)
                .accessibleName("Connect \(browser.name)")
        }
    }
    return Group {
        Row(child: heading.padded(12, 10)).accessibleName("\(browser.name), \(status.summary)")
        // A browser that the user does not want stays one row.
        if !isConnectable {
            for (index, step) in status.steps.enumerated() {
                stepRow(step, number: index + 1, in: browser, of: model)
            }
        }
    }
}

@MainActor private func stepRow(
    _ step: SetupStep, number: Int, in browser: InstalledBrowser, of model: BrowserSetupModel
) -> Row {
    func button(for value: String) -> Button {
        if case .open(let command) = step.action {
            return Button("Open") { await model.open(command) }.accessibleName(
                "Open \(value) in \(browser.name)")
        }
        return Button("Copy") {
            WindowClipboard.copy(value)
            model.reportCopy()
        }.accessibleName("Copy \(value)")
    }
    let content = HBox(spacing: 12) {
        Label("\(number)", isDecoration: true).textCentered().minimumSize(width: 16).aligned(.fill, .start)
        VBox(spacing: 2) {
            Label(step.text).wrapping()
            if let value = step.value {
                HBox(spacing: 8) {
                    Label(value).wrapping().unhyphenated().leftToRight().styled("monospace", "caption")
                        .fillingWidth()
                    button(for: value).singleLine().aligned(.fill, .center)
                }
            }
        }.fillingWidth()
    }
    return Row(child: content.padded(12, 8)).accessibleName("Step \(number): \(step.text)")
}

extension BrowserStatus {
    fileprivate var icon: String {
        switch state {
        case .working: "object-select-symbolic"
        case .notConnected, .waiting: "app.fob.Fob-browser-symbolic"
        case .outdated, .unsupported: "dialog-warning-symbolic"
        }
    }
}
