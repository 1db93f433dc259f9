import FobLauncher
import FobLinux
import FobMaintenance
import FobSession
import FobText

/// The checks of the picker's shortcut and the desktop's search. Leaving them off is no fault.
extension DesktopChecks {
    var launcherDiagnostics: [Diagnostic] { [shortcut, search].compactMap(\.self) }

    private var shortcut: Diagnostic? {
        let shortcut = PickerShortcut(environment)
        guard let status = try? shortcut.status() else { return nil }
        let isBroken = status == .stopped || status == .on(keys: "")
        return Diagnostic(
            "shortcut", isBroken ? .warning : .ok, Message(status.summary(on: shortcut.desktop)),
            remedy: status.canTurnOn ? DoctorRemedy.turnOnShortcut : nil)
    }

    private var search: Diagnostic {
        let check = "search"
        let device = session.device
        let obstacle = DesktopSearch.obstacle(in: environment)
        guard device[.desktopSearch] == "on" else {
            return Diagnostic(
                check, .ok, "The desktop's search shows no accounts.",
                remedy: obstacle == nil ? DoctorRemedy.turnOnDesktopSearch : nil)
        }
        if let obstacle {
            return Diagnostic(check, .warning, "The desktop's search cannot show accounts. \(obstacle)")
        }
        guard device.usesAgent || device.usesKeyring else {
            return Diagnostic(
                check, .warning,
                "The desktop's search shows no accounts, because nothing keeps the vault unlocked.",
                remedy: UnlockRemedy.turnOnAgent)
        }
        return Diagnostic(check, .ok, "The desktop's search finds accounts while the vault is unlocked.")
    }
}
