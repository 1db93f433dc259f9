import FobMaintenance
import FobMirrorState

extension Diagnostic {
    /// Where in the app a finding can be mended.
    package enum Fix: Equatable {
        case page(PageID)
        case preferences(PreferencesModel.Page)
    }

    package var title: String {
        let titles = [
            Check.recovery: "Recovery Code", Check.copies: "Copy on Another Disk",
            Check.purged: "Erased Elsewhere",
            "key codes": "Codes on Security Keys", "key passkeys": "Passkeys on Security Keys",
            "extension": "Browser Extension",
        ]
        return titles[check]
            ?? check.split(separator: " ").map { $0.prefix(1).uppercased() + $0.dropFirst() }.joined(
                separator: " ")
    }

    /// This is `nil` if nothing is wrong, or if the fix is outside Fob.
    package var fix: Fix? {
        guard status != .ok else { return nil }
        return switch check {
        case Check.vault, Check.backups: .page(.backups)
        case Check.mirror, Check.watchedFolder: .page(.phone)
        case Check.purged: .page(.trash)
        case Check.sync, Check.copies: .preferences(.sync)
        case Check.recovery, "screen lock": .preferences(.security)
        case "extension": .preferences(.browser)
        case "shortcut", "search": .preferences(.desktop)
        default: nil
        }
    }
}

extension WorkspaceModel {
    package func open(_ fix: Diagnostic.Fix) {
        switch fix {
        case .page(let page): show(page)
        case .preferences(let page): showPreferences(at: page)
        }
    }
}
