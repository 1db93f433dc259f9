import FobAppModels
import FobGTK
import FobSession

/// Turns passkeys off in browsers, and turns sites back on.
@MainActor func browserPasskeysGroup(_ preferences: PreferencesModel) -> Widget {
    let sites = ExcludedSitesModel(controller: preferences.controller)
    return Switcher(sites.count) { count in
        Group("Passkeys") {
            preferences.toggleRow(
                "Offer Passkeys in Browsers", "When this is off, the browser handles passkeys by itself",
                .passkeys)
            if count > 0 {
                Row.button(
                    sites.summary, "Fob does not store their names. Type one below to turn it back on.",
                    "Turn All On", sites.turnOnAll)
                EntryRow("Site to turn back on", Editable(sites, \.site)) {
                    Task { await sites.turnOnSite() }
                }
            }
        }
    }
}
