import FobAccounts
import FobAppModels
import FobGTK
import FobLinux
import FobLucky
import FobText
import FobVault

@MainActor func upcomingPage(_ frame: PageContext) -> Widget {
    let (screen, shell) = (UpcomingModel(frame.workspace), frame.controller)
    let sightings = Derived(screen.matches)
    let list = VirtualList("Coming up", count: sightings.value.count) { place in
        let sighting = Derived(sightings.value.dropFirst(place()).first)
        let wait = Derived(sighting.value?.relativeTime(from: shell.now) ?? "")
        var code: String {
            Code.grouped(String((sighting.value?.code ?? "").map { screen.hidesCodes ? "•" : $0 }))
        }
        var kind: String {
            screen.hidesCodes
                ? ""
                : sighting.value.map { "\($0.kind.displayName), 1 in \($0.odds.withThousandsSeparators)" }
                    ?? ""
        }
        return Row(
            child: HBox(spacing: 10) {
                accountIcon(
                    sighting.value?.account.details,
                    (sighting.value?.account).flatMap(frame.workspace.icons.bitmap))
                VBox {
                    HBox(spacing: 8) {
                        Label(code).leftToRight().styled("code").fillingWidth()
                        Label(wait.value).ellipsized().styled("heading")
                    }
                    HBox(spacing: 8) {
                        Label(kind).ellipsized()
                        Label(sighting.value.map { TimeFormat.localToTheMinute($0.time) } ?? "")
                            .ellipsized(beforeSiblings: true).textAtEnd().styled(
                                "caption", "dim-label", "numeric")
                    }
                    Label(sighting.value?.account.label ?? "").ellipsized().styled("caption", "dim-label")
                }
            }.padded(12, 8)
        ).styled("lucky", if: sighting.value?.kind.tier == .ultraRare && !screen.hidesCodes)
            .accessibleName(
                [code, kind, sighting.value?.account.label ?? "", wait.value].joined(separator: ", "))
    }
    return VBox {
        frame.header { kindsButton(frame) }
        Switcher(shell.contents.version) { _ in
            ProgressBar("Looking ahead", screen.progress).styled("osd").transparent(if: screen.progress >= 1)
                .task(
                    screen.scanContinuously)
        }
        list.navigable().visible(if: screen.emptyStateText.isEmpty)
        Switcher(screen.emptyStateText) {
            $0.isEmpty ? nil : StatusPage(icon: "starred-symbolic", "Nothing in Sight", $0)
        }
    }.onShow { $0.focusWithin() }
}

@MainActor func kindsButton(_ frame: PageContext) -> Widget {
    Button("Kinds", run: frame.workspace.showKinds).singleLine()
}
