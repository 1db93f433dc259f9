import FobAccounts
import FobAppModels
import FobGTK
import FobLinux
import FobLucky
import FobText
import FobVault

@MainActor func upcomingSection(_ model: UpcomingModel, in workspace: WorkspaceModel) -> Widget {
    VBox(spacing: 6) {
        HBox(spacing: 6) {
            Label("Coming Up").wrapping().styled("title-4").fillingWidth()
            Button(model.showsAll ? "Show Fewer" : "Show More", run: { model.showsAll.toggle() }).singleLine()
                .styled("flat").visible(if: model.emptyStateText.isEmpty)
        }
        Switcher(model.shownMatches) { matches in
            guard !matches.isEmpty else { return nil }
            return List("Upcoming Lucky Codes") {
                for match in matches { upcomingRow(match, of: model, in: workspace) }
            }.styled("boxed-list")
        }
        Switcher(model.emptyStateText) { text in
            text.isEmpty ? nil : Group { Row("No Upcoming Lucky Codes", text) }
        }
    }
}

@MainActor private func upcomingRow(
    _ match: LuckyMatch, of model: UpcomingModel, in workspace: WorkspaceModel
)
    -> Widget
{
    let timeUntil = Derived(match.relativeTime(from: workspace.controller.now))
    let day = Derived(TimeFormat.day(match.time, relativeTo: workspace.controller.now))
    let time = TimeFormat.timeOfDay(match.time)
    var code: String { Code.grouped(String(match.code.map { model.hidesCodes ? "•" : $0 })) }
    var kind: String {
        model.hidesCodes ? "" : "\(match.kind.title), 1 in \(match.odds.withThousandsSeparators)"
    }
    // The names give way in a narrow window, so that the day and the time stay whole.
    let content = HBox(spacing: 10) {
        accountIcon(match.account.details, workspace.icons.bitmap(of: match.account))
        VBox {
            HBox(spacing: 8) {
                Label(code).leftToRight().styled("code").fillingWidth()
                Label(timeUntil.value).ellipsized().styled("heading")
            }
            HBox(spacing: 8) {
                Label(kind).ellipsized(beforeSiblings: true)
                Label(day.value).styled("caption", "dim-label")
            }
            HBox(spacing: 8) {
                Label(match.account.label).ellipsized(beforeSiblings: true).styled("caption", "dim-label")
                Label(time).styled("caption", "dim-label", "numeric")
            }
        }
    }
    return Row(child: content.padded(12, 8))
        .styled("lucky", if: match.kind.tier == .ultraRare && !model.hidesCodes)
        .accessibleName(
            [code, kind, match.account.label, timeUntil.value, day.value, time].joined(separator: ", "))
}
