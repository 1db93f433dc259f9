import FobAppModels
import FobGTK
import FobSession

/// The rows that edit a setting.
extension PreferencesModel {
    func toggleRow(_ title: String, _ text: String, _ setting: Setting) -> Row {
        Row.toggle(
            title, text,
            isOn: Editable(
                get: { self[setting] == "on" },
                set: { isOn in Task { await self.set(setting, to: isOn ? "on" : "off") } })
        ).enabled(if: self.hasEffect(setting))
    }

    func choiceRow(_ title: String, _ setting: Setting, _ options: [(value: String, title: String)]) -> Row {
        Row.choice(
            title, options,
            Editable(get: { self[setting] }, set: { value in Task { await self.set(setting, to: value) } })
        ).enabled(if: self.hasEffect(setting))
    }

    func numberRow(_ title: String, _ setting: Setting, _ numbers: UInt64...) -> Row {
        choiceRow(title, setting, options(for: setting, among: numbers))
    }
}
