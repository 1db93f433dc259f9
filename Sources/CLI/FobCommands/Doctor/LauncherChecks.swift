import FobLauncher
import FobLinux
import FobMaintenance
import FobSession
import FobText

/// The checks of `fob doctor` for the ways to a code that need no open window. Leaving them off is no fault.
extension Context {
    var launcherDiagnostics: [Diagnostic] { [shortcutDiagnostic, searchDiagnostic].compactMap(\.self) }

    private var shortcutDiagnostic: Diagnostic? {
        let shortcut = PickerShortcut(environment)
        guard let status = try? shortcut.status() else { return nil }
        let text = status.commandLineText(on: shortcut.desktop)
        if case .manual = status {
            return Diagnostic(
                "shortcut", .ok, "Fob cannot bind the picker to keys on this desktop, but you can. \(text)")
        }
        let isBroken = status == .stopped || status == .on(keys: "")
        return Diagnostic("shortcut", isBroken ? .warning : .ok, Message(text))
    }

    private var searchDiagnostic: Diagnostic? {
        let device = session.device
        let obstacle = DesktopSearch.obstacle(in: environment)
        guard device[.desktopSearch] == "on" else {
            let advice = obstacle == nil ? " To change that, run 'fob config desktop-search on'." : ""
            return Diagnostic("search", .ok, "The desktop's search shows no accounts.\(advice)")
        }
        if let obstacle {
            return Diagnostic("search", .warning, "The desktop's search cannot show accounts. \(obstacle)")
        }
        guard device.usesAgent || device.usesKeyring else {
            return Diagnostic(
                "search", .warning,
                "The desktop's search shows no accounts, because the agent is off. Run 'fob config agent on'."
            )
        }
        return Diagnostic("search", .ok, "The desktop's search finds accounts while the vault is unlocked.")
    }
}
