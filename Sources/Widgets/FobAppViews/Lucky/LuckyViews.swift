import FobAppScreens
import FobGTK
import FobLucky
import FobSession
import FobSupport

@MainActor func upcomingPage(_ frame: Frame) -> Widget {
    let (screen, shell) = (UpcomingScreen(frame.workspace), frame.shell)
    let sightings = Derived(screen.sightings)
    let list = LongList("Coming up", count: sightings.value.count) { place in
        let sighting = Derived(sightings.value.dropFirst(place()).first)
        let wait = Derived(sighting.value?.wait(from: shell.now) ?? "")
        var code: String {
            Code.grouped(String((sighting.value?.code ?? "").map { screen.hidesCodes ? "•" : $0 }))
        }
        var kind: String {
            screen.hidesCodes
                ? "" : sighting.value.map { "\($0.kind.heading), 1 in \($0.odds.grouped)" } ?? ""
        }
        return Row(
            child: Line(spacing: 10) {
                accountIcon(
                    sighting.value?.account.entry,
                    (sighting.value?.account).flatMap(frame.workspace.icons.bitmap))
                Column {
                    Line(spacing: 8) {
                        Label(code).leftToRight().styled("code").wide()
                        Label(wait.value).shortening().styled("heading")
                    }
                    Line(spacing: 8) {
                        Label(kind).shortening()
                        Label(sighting.value.map { String(TimeText.local($0.time).dropLast(3)) } ?? "")
                            .shortening(sooner: true).toTheEnd().styled("caption", "dim-label", "numeric")
                    }
                    Label(sighting.value?.account.label ?? "").shortening().styled("caption", "dim-label")
                }
            }.padded(12, 8)
        ).styled("lucky", if: sighting.value?.kind.tier == .ultraRare && !screen.hidesCodes)
            .named([code, kind, sighting.value?.account.label ?? "", wait.value].joined(separator: ", "))
    }
    return Column {
        frame.header { kindsButton(frame) }
        Switcher(shell.contents.version) { _ in
            ProgressBar("Looking ahead", screen.progress).styled("osd").faded(if: screen.progress >= 1).task(
                screen.follow)
        }
        list.navigable().visible(if: screen.excuse.isEmpty)
        Switcher(screen.excuse) {
            $0.isEmpty ? nil : StatusPage(icon: "starred-symbolic", "Nothing in Sight", $0)
        }
    }.onShow { $0.focusWithin() }
}

@MainActor private func kindsButton(_ frame: Frame) -> Widget {
    Button("Kinds", run: frame.workspace.showKinds).oneLine()
}

@MainActor func collectionPage(_ frame: Frame) -> Widget {
    let screen = CollectionScreen(shell: frame.shell)
    return Column {
        frame.header { kindsButton(frame) }
        Switcher(frame.shell.contents.version) { _ in Column {}.task(screen.load) }
        Form(width: 860) {
            Column(spacing: 8) {
                Label("\(screen.pages.score) caught").inTheMiddle().wrapping().styled("title-1")
                ProgressBar("Kinds caught", screen.share).styled("score")
                Label("Copy a lucky code while it is current, or click its notification, and it is yours.")
                    .wrapping().inTheMiddle()
                    .styled("dim-label")
            }.visible(if: !screen.pages.isEmpty)
            Switcher(screen.sections) { sections in
                Column(spacing: 12) {
                    for section in sections where !section.pages.isEmpty {
                        Label("\(section.title) · \(section.pages.score)").wrapping().styled("heading")
                        CardGrid { for page in section.pages { card(page, on: screen) } }
                    }
                }
            }
        }
    }.onShow { $0.focusWithin() }
}

@MainActor private func card(_ page: Album.Page, on screen: CollectionScreen) -> Widget {
    let (kind, last) = (page.kind, page.catches.first)
    let chance = Derived(last == nil ? screen.chance(of: kind) : "")
    let history = page.catches.prefix(20).map {
        "\(Code.grouped($0.code))  \(TimeText.local($0.time).prefix(10))  \($0.place)"
    }
    let content = Column(spacing: 2) {
        Line(spacing: 6) {
            Label(kind.heading).wrapping(width: 12).styled("heading").wide()
            if last != nil { Label("✦ \(page.catches.count.grouped)").styled("badge").aligned(.end, .start) }
        }
        Label(Code.grouped(last?.code ?? kind.example)).leftToRight().styled("code")
        Label(kind.summary).wrapping(width: 16).styled("caption", "dim-label").tall().aligned(.fill, .start)
        if let last {
            Label(last.place).shortening(sooner: true).styled("caption-heading").below(4)
            Label(String(TimeText.local(last.time).dropLast(3))).wrapping(width: 16).styled(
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

@MainActor func kindsView(_ screen: KindsScreen) -> Widget {
    func choice(_ kinds: [Kind]) -> Editable<Bool> {
        Editable(get: { screen.areChosen(kinds) }, set: { screen.set(kinds, chosen: $0) })
    }
    return Form {
        Group("", "Chosen kinds are forecast, marked, caught and announced.") {
            Row.choice("Group By", [(.tier, "Rarity"), (.family, "Type")], Editable(screen, \.grouping))
        }
        Switcher(screen.grouping) { grouping in
            Column(spacing: 24) {
                for group in grouping.groups {
                    Group(group.title) {
                        Row.toggle("All \(group.title.lowercased()) kinds", isOn: choice(group.kinds))
                        for kind in group.kinds {
                            Row.toggle(
                                "\(kind.heading) · \(Code.grouped(kind.example))", kind.blurb,
                                isOn: choice([kind]))
                        }
                    }
                }
            }
        }
    }
}
