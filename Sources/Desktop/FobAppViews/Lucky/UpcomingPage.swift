import FobAccounts
import FobAppModels
import FobGTK
import FobLinux
import FobLucky
import FobText
import FobVault

@MainActor func upcomingPage(_ context: PageContext) -> Widget {
    let model = UpcomingModel(context.workspace)
    let controller = context.controller
    let matches = Derived(model.matches)
    let list = VirtualList("Upcoming Lucky Codes", count: matches.value.count) { index in
        let match = Derived(matches.value.dropFirst(index()).first)
        let timeUntil = Derived(match.value?.relativeTime(from: controller.now) ?? "")
        var code: String {
            Code.grouped(String((match.value?.code ?? "").map { model.hidesCodes ? "•" : $0 }))
        }
        var kind: String {
            model.hidesCodes
                ? ""
                : match.value.map { "\($0.kind.title), 1 in \($0.odds.withThousandsSeparators)" }
                    ?? ""
        }
        return Row(
            child: HBox(spacing: 10) {
                accountIcon(
                    match.value?.account.details,
                    (match.value?.account).flatMap(context.workspace.icons.bitmap))
                VBox {
                    HBox(spacing: 8) {
                        Label(code).leftToRight().styled("code").fillingWidth()
                        Label(timeUntil.value).ellipsized().styled("heading")
                    }
                    HBox(spacing: 8) {
                        Label(kind).ellipsized()
                        Label(match.value.map { TimeFormat.localToTheMinute($0.time) } ?? "")
                            .ellipsized(beforeSiblings: true).textAtEnd().styled(
                                "caption", "dim-label", "numeric")
                    }
                    Label(match.value?.account.label ?? "").ellipsized().styled("caption", "dim-label")
                }
            }.padded(12, 8)
        ).styled("lucky", if: match.value?.kind.tier == .ultraRare && !model.hidesCodes)
            .accessibleName(
                [code, kind, match.value?.account.label ?? "", timeUntil.value].joined(separator: ", "))
    }
    return VBox {
        context.header { kindsButton(context) }
        Switcher(controller.contents.version) { _ in
            ProgressBar("Searching", model.progress).styled("osd").transparent(if: model.progress >= 1)
                .task(
                    model.scanContinuously)
        }
        list.navigable().visible(if: model.emptyStateText.isEmpty)
        Switcher(model.emptyStateText) {
            $0.isEmpty ? nil : StatusPage(icon: PageID.luckyCodes.icon, "No Upcoming Lucky Codes", $0)
        }
    }.onShow { $0.focusWithin() }
}

@MainActor func kindsButton(_ context: PageContext) -> Widget {
    Button("Kinds", run: context.workspace.showKinds).singleLine()
}
