import FobAccounts
import FobAppModels
import FobGTK
import FobLucky

@MainActor func kindsView(_ model: KindsModel) -> Widget {
    func choice(_ kinds: [PatternKind]) -> Editable<Bool> {
        Editable(get: { model.areChosen(kinds) }, set: { model.set(kinds, chosen: $0) })
    }
    return Form {
        Group("", "Chosen kinds are forecast, marked, caught and announced.") {
            Row.choice("Group By", [(.tier, "Rarity"), (.family, "Type")], Editable(model, \.grouping))
        }
        Switcher(model.grouping) { grouping in
            VBox(spacing: 24) {
                for group in grouping.groups {
                    Group(group.title) {
                        Row.toggle("All \(group.title.lowercased()) kinds", isOn: choice(group.kinds))
                        for kind in group.kinds {
                            Row.toggle(
                                "\(kind.displayName) · \(Code.grouped(kind.example))", kind.explanation,
                                isOn: choice([kind]))
                        }
                    }
                }
            }
        }
    }
}
