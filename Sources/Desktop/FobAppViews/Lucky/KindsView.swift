import FobAccounts
import FobAppModels
import FobGTK
import FobLucky

@MainActor func kindsView(_ model: KindsModel) -> Widget {
    func isChosen(_ kinds: [PatternKind]) -> Editable<Bool> {
        Editable(get: { model.areChosen(kinds) }, set: { model.set(kinds, chosen: $0) })
    }
    return Form {
        Group(
            "", "Fob forecasts, highlights, collects and notifies you of only the kinds that are turned on."
        ) {
            Row.choice("Group By", [(.tier, "Rarity"), (.family, "Type")], Editable(model, \.grouping))
        }
        Switcher(model.grouping) { _ in
            VBox(spacing: 24) {
                for group in model.groups {
                    Group(group.title) {
                        Row.toggle(group.toggleTitle, isOn: isChosen(group.kinds))
                        for kind in group.kinds {
                            Row.toggle(
                                "\(kind.title) · \(Code.grouped(kind.example))", kind.explanation,
                                isOn: isChosen([kind]))
                        }
                    }
                }
            }
        }
    }
}
