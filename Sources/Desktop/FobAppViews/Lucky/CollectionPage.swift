import FobAccounts
import FobAppModels
import FobGTK
import FobLinux
import FobLucky
import FobText

@MainActor func collectionPage(_ context: PageContext) -> Widget {
    let model = CollectionModel(controller: context.controller)
    return VBox {
        context.header { kindsButton(context) }
        reloader(whenChanged: context.controller.contents.version, model.load)
        Form(width: 860) {
            VBox(spacing: 8) {
                Label("\(model.pages.collectedCount) of \(model.pages.count) collected").textCentered()
                    .wrapping().styled("title-1")
                ProgressBar("Kinds collected", model.fractionCollected).styled("score")
                Label("To collect a lucky code, copy it before it expires, or click its notification.")
                    .wrapping().textCentered()
                    .styled("dim-label")
            }.visible(if: !model.pages.isEmpty)
            Switcher(model.sections) { sections in
                VBox(spacing: 12) {
                    for section in sections where !section.pages.isEmpty {
                        Label("\(section.title) · \(section.pages.score)").wrapping().styled("heading")
                        CardGrid { for page in section.pages { card(page, on: model) } }
                    }
                }
            }
        }
    }.onShow { $0.focusWithin() }
}

@MainActor private func card(_ page: LuckyCollection.Page, on model: CollectionModel) -> Widget {
    let kind = page.kind
    let latest = page.collectedCodes.first
    let nextChanceText = Derived(latest == nil ? model.nextChanceText(of: kind) : "")
    let history = page.collectedCodes.prefix(20).map {
        "\(Code.grouped($0.code))  \(TimeFormat.local($0.time).prefix(10))  \($0.accountLabel)"
    }
    let content = VBox(spacing: 2) {
        HBox(spacing: 6) {
            Label(kind.title).wrapping(width: 12).styled("heading").fillingWidth()
            if latest != nil {
                Label("✦ \(page.collectedCodes.count.withThousandsSeparators)").styled("badge").aligned(
                    .end, .start)
            }
        }
        Label(Code.grouped(latest?.code ?? kind.example)).leftToRight().styled("code")
        Label(kind.summary).wrapping(width: 16).styled("caption", "dim-label").fillingHeight().aligned(
            .fill, .start)
        if let latest {
            Label(latest.accountLabel).ellipsized(beforeSiblings: true).styled("caption-heading").marginTop(4)
            Label(TimeFormat.localToTheMinute(latest.time)).wrapping(width: 16).styled(
                "caption", "dim-label")
        } else {
            Label(nextChanceText.value).wrapping(width: 16).styled("caption-heading").marginTop(4)
        }
    }.styled("code-card")
    let card = Card(
        name: "\(kind.title), "
            + (latest.map { "collected \($0.code) from \($0.accountLabel)" }
                ?? "not collected. \(nextChanceText.value)"),
        latest == nil ? content.styled("missing") : content.styled("card", "collected"))
    return latest == nil ? card : card.tooltip(history.joined(separator: "\n"))
}
