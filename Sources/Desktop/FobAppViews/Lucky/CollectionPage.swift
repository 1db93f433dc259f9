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
        Switcher(context.controller.contents.version) { _ in VBox {}.task(model.load) }
        Form(width: 860) {
            VBox(spacing: 8) {
                Label("\(model.pages.score) caught").textCentered().wrapping().styled("title-1")
                ProgressBar("Kinds caught", model.fractionCollected).styled("score")
                Label("Copy a lucky code while it is current, or click its notification, and it is yours.")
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
    let (kind, last) = (page.kind, page.catches.first)
    let nextChanceText = Derived(last == nil ? model.nextChanceText(of: kind) : "")
    let history = page.catches.prefix(20).map {
        "\(Code.grouped($0.code))  \(TimeFormat.local($0.time).prefix(10))  \($0.accountLabel)"
    }
    let content = VBox(spacing: 2) {
        HBox(spacing: 6) {
            Label(kind.displayName).wrapping(width: 12).styled("heading").fillingWidth()
            if last != nil {
                Label("✦ \(page.catches.count.withThousandsSeparators)").styled("badge").aligned(.end, .start)
            }
        }
        Label(Code.grouped(last?.code ?? kind.example)).leftToRight().styled("code")
        Label(kind.summary).wrapping(width: 16).styled("caption", "dim-label").fillingHeight().aligned(
            .fill, .start)
        if let last {
            Label(last.accountLabel).ellipsized(beforeSiblings: true).styled("caption-heading").marginTop(4)
            Label(TimeFormat.localToTheMinute(last.time)).wrapping(width: 16).styled(
                "caption", "dim-label")
        } else {
            Label(nextChanceText.value).wrapping(width: 16).styled("caption-heading").marginTop(4)
        }
    }.styled("album")
    let card = Card(
        name: "\(kind.displayName), "
            + (last.map { "caught \($0.code) from \($0.accountLabel)" }
                ?? "not caught. \(nextChanceText.value)"),
        last == nil ? content.styled("gap") : content.styled("card", "caught"))
    return last == nil ? card : card.tooltip(history.joined(separator: "\n"))
}
