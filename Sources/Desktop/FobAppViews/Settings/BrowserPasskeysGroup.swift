import FobAppModels
import FobGTK
import FobSession

/// Turns passkeys off in browsers, and turns sites back on.
@MainActor func browserPasskeysGroup(_ preferences: PreferencesModel) -> Widget {
    let sites = ExcludedSitesModel(controller: preferences.controller)
    return Switcher(sites.count) { count in
        Group("Passkeys Through the Extension") {
            preferences.toggleRow(
                "Offer Passkeys in Browsers", "When this is off, the browser handles passkeys by itself",
                .passkeys)
            if count > 0 {
                Row.button(
                    sites.summary, "Fob does not store their names, so it cannot list them", "Turn All On",
                    sites.turnOnAll)
                siteRow(sites)
            }
        }
    }
}

@MainActor private func siteRow(_ sites: ExcludedSitesModel) -> Row {
    let field = TextField("Site to turn back on", Editable(sites, \.site)) {
        Task { await sites.turnOnSite() }
    }
    let content = HBox(spacing: 8) {
        field.fillingWidth()
        Button("Turn On", sites.turnOnSite).singleLine()
    }
    return Row(child: content.padded(12, 8)).accessibleName("Turn a site back on").unfocusable()
}
