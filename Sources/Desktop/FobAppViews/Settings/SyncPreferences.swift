import FobAppModels
import FobGTK
import FobLinux

@MainActor func syncPreferences(_ model: PreferencesModel) -> Widget {
    Switcher(model.sync) { sync in
        Switcher(model.syncFolder) { folder in
            Form {
                if let folder { syncStatus(model, sync, folder: folder) } else { syncSetup(model) }
                if !sync.warnings.isEmpty {
                    Group("Needs Attention") {
                        for warning in sync.warnings { Row(warning, icon: "dialog-warning-symbolic") }
                    }
                }
            }
        }
    }.task(model.loadSyncStatus)
}

@MainActor private func syncSetup(_ model: PreferencesModel) -> Widget {
    Group(
        "Sync Is Off",
        "Sync through a folder that Syncthing, Nextcloud or Dropbox shares, or through a USB drive. The folder holds only encrypted files."
    ) {
        Row.button(
            "Set Up Sync", "On your first computer: copy this vault to a shared folder", "Set Up…",
            model.setUpSync)
        Row.button(
            "Join a Synced Vault", "On your other computers: merge with the vault in that folder", "Join…",
            model.joinSync)
    }
}

@MainActor private func syncStatus(
    _ model: PreferencesModel, _ sync: PreferencesModel.SyncStatus, folder: Path
)
    -> Widget
{
    VBox(spacing: 24) {
        Group("Sync Is On") {
            Row.button("Sync Folder", folder.description, "Sync Now", model.syncNow)
            if sync.isForked {
                Row.button(
                    "Join a Synced Vault", "Another computer uses this folder with a different passphrase",
                    "Join…", model.joinSync)
            }
            Row.button(
                "Stop Syncing", "Nothing is deleted from the vault or the folder", "Stop", model.stopSync)
        }
        if !sync.computers.isEmpty {
            Group("Computers") {
                for computer in sync.computers {
                    Row(computer.name, computer.state, icon: "computer-symbolic")
                }
            }
        }
    }
}
