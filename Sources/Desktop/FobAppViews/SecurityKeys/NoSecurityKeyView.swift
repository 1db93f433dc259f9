import FobAppModels
import FobGTK

/// What the user can do while no key is connected.
@MainActor func noSecurityKeyView(_ keys: SecurityKeysModel) -> Widget {
    let content = Switcher(keys.isServiceStopped) { isStopped in
        guard isStopped else {
            return Switcher(keys.emptyStateText) { text in
                StatusPage(icon: PageID.securityKeys.icon, "No Security Key", text) {
                    Button("Read a Key over NFC", run: keys.scan).styled("pill").aligned(.center)
                }
            }
        }
        return StatusPage(
            icon: PageID.securityKeys.icon, "No Security Key",
            "A YubiKey can hold codes of its own. Fob reads it through the smart card service, which is not running. Starting it may need an administrator's password."
        ) {
            Button("Start the Service", keys.startService).styled("pill", "suggested-action").aligned(.center)
        }
    }
    return VBox { content }
}
