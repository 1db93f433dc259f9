import FobSession
import FobText
import FobVault
import Observation

/// The sites on which the user has told Fob not to ask about passkeys.
@MainActor @Observable package final class ExcludedSitesModel {
    /// The site to turn back on. The user types it, because Fob keeps no list of the names.
    package var site = ""
    private let controller: VaultController

    package init(controller: VaultController) { self.controller = controller }

    package var count: Int { controller.device.excludedSites.count }

    package var summary: String {
        plural(
            count, one: "Turned Off on 1 Site", other: "Turned Off on \(count.withThousandsSeparators) Sites")
    }

    package func turnOnSite() async {
        guard let typed = site.nonBlank else { return }
        let host = await controller.attempt("Could Not Turn On") { session in
            let host = try Site(typed).host
            try DeviceState.update(in: session.store.folder) { try $0.excludedSites.remove(host: host) }
            return host
        }
        guard let host else { return }
        site = ""
        controller.toasts.show("Fob will ask again on \(host)")
    }

    package func turnOnAll() async {
        await controller.attempt("Could Not Turn On") { session in
            try DeviceState.update(in: session.store.folder) { $0.excludedSites.removeAll() }
        }
    }
}
