import FobAccounts
import FobAppModels
import FobGTK
import FobLinux
import FobLucky
import FobText

@MainActor func collectionPage(_ frame: PageContext) -> Widget {
    let screen = CollectionScreen(shell: frame.shell)
    return VBox {
        frame.header { kindsButton(frame) }
        Switcher(frame.shell.contents.version) { _ in VBox {}.task(screen.load) }
        Form(width: 860) {
            VBox(spacing: 8) {
                Label("\(screen.pages.score) caught").inTheMiddle().wrapping().styled("title-1")
                ProgressBar("Kinds caught", screen.share).styled("score")
                Label("Copy a lucky code while it is current, or click its notification, and it is yours.")
                    .wrapping().inTheMiddle()
                    .styled("dim-label")
            }.visible(if: !screen.pages.isEmpty)
            Switcher(screen.sections) { sections in
                VBox(spacing: 12) {
                    for section in sections where !section.pages.isEmpty {
                        Label("\(section.title) · \(section.pages.score)").wrapping().styled("heading")
                        CardGrid { for page in section.pages { card(page, on: screen) } }
                    }
                }
            }
        }
    }.onShow { $0.focusWithin() }
}

@MainActor private func card(_ page: LuckyCollection.Page, on screen: CollectionScreen) -> Widget {
    let (kind, last) = (page.kind, page.catches.first)
    let chance = Derived(last == nil ? screen.chance(of: kind) : "")
    let history = page.catches.prefix(20).map {
        "\(Code.grouped($0.code))  \(TimeFormat.local($0.time).prefix(10))  \($0.place)"
    }
    let content = VBox(spacing: 2) {
        HBox(spacing: 6) {
            Label(kind.heading).wrapping(width: 12).styled("heading").wide()
            if last != nil {
                Label("✦ \(page.catches.count.withThousandsSeparators)").styled("badge").aligned(.end, .start)
            }
        }
        Label(Code.grouped(last?.code ?? kind.example)).leftToRight().styled("code")
        Label(kind.summary).wrapping(width: 16).styled("caption", "dim-label").tall().aligned(.fill, .start)
        if let last {
            Label(last.place).shortening(sooner: true).styled("caption-heading").below(4)
            Label(TimeFormat.toTheMinute(last.time)).wrapping(width: 16).styled(
                "caption", "dim-label")
        } else {
            Label(chance.value).wrapping(width: 16).styled("caption-heading").below(4)
        }
    }.styled("album")
    let card = Card(
        name: "\(kind.heading), "
            + (last.map { "caught \($0.code) from \($0.place)" } ?? "not caught. \(chance.value)"),
        last == nil ? content.styled("gap") : content.styled("card", "caught"))
    return last == nil ? card : card.tooltip(history.joined(separator: "\n"))
}
