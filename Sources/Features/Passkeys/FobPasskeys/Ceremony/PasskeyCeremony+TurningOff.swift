import FobSession
import FobText
import FobVault
import FobWebAuthn

extension PasskeyCeremony {
    /// Whether the user wants the browser alone to handle this origin's passkeys. It works while the vault is locked.
    package func isTurnedOff(for origin: String) -> Bool {
        !session.device.answersPasskeyRequests(from: StrictURL(origin)?.host ?? "")
    }

    /// Turns Fob off for the origin's whole domain, since a site often signs in on several hosts.
    func turnOff(for origin: String) throws {
        guard let host = StrictURL(origin)?.host else { return }
        let domain = WebOrigin.registrableDomain(of: host) ?? host
        try DeviceState.update(in: session.store.folder) { try $0.excludedSites.insert(domain) }
    }
}
