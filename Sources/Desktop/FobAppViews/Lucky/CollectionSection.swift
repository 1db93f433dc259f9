import FobAccounts
import FobAppModels
import FobGTK
import FobLinux
import FobLucky
import FobText

@MainActor func collectionSection(_ model: CollectionModel) -> Widget {
    VBox(spacing: 12) {
        HBox(spacing: 6) {
            Label("Collection").wrapping().styled("title-4").fillingWidth()
            Label("\(model.pages.score) collected").wrapping().styled("heading")
        }
        ProgressBar("Kinds collected", model.fractionCollected).styled("score")
        // One grid holds every card, so that all rows have the same columns.
        Switcher(model.sortedPages) { pages in CardGrid { for page in pages { card(page, on: model) } } }
    }.visible(if: !model.pages.isEmpty)
}

@MainActor private func card(_ page: LuckyCollection.Page, on model: CollectionModel) -> Widget {
    let kind = page.kind
    let rarity = Rarity(of: kind)
    let latest = page.collectedCodes.first
    let status = Derived(latest?.accountLabel ?? model.nextChanceText(of: kind))
    let history = page.collectedCodes.prefix(20).map {
        "\(Code.grouped($0.code))  \(TimeFormat.date($0.time))  \($0.accountLabel)"
    }
    // The labels ask for no width, so that the style alone decides how many columns fit.
    let content = VBox(spacing: 2) {
        HBox(spacing: 8) {
            Label(kind.symbol, isDecoration: true).leftToRight().textCentered()
                .styled("medal", rarity.rawValue).centered()
            VBox(spacing: 2) {
                Label(rarity.title).ellipsized(beforeSiblings: true).textAtEnd().styled("caption-heading")
                if latest != nil {
                    Label("✦ \(page.collectedCodes.count.withThousandsSeparators)").styled("badge")
                        .aligned(.end)
                }
            }.aligned(.fill, .start)
        }
        Label(kind.title).wrapping(width: 1).styled("heading").marginTop(6)
        Label(Code.grouped(latest?.code ?? kind.example)).leftToRight().ellipsized(beforeSiblings: true)
            .styled("card-code").styled("dim-label", if: latest == nil)
        Label(kind.summary).wrapping(width: 1).styled("caption", "dim-label").fillingHeight()
            .aligned(.fill, .start)
        Label(status.value).ellipsized(beforeSiblings: true).styled("caption-heading").marginTop(4)
    }.styled("code-card")
    let card = Card(
        name: "\(kind.title), \(rarity.title), "
            + (latest.map { "collected \($0.code) from \($0.accountLabel)" }
                ?? "not collected. \(status.value)"),
        latest == nil ? content.styled("missing") : content.styled("card", "collected"))
    return latest == nil ? card : card.tooltip(history.joined(separator: "\n"))
}
