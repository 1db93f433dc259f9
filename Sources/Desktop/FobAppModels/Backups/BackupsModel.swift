import FobLinux
import FobMaintenance
import FobPrompts
import FobSession
import FobText
import FobVault
import Observation

/// Lists the automatic backups, and saves and restores backups.
@MainActor @Observable package final class BackupsModel {
    package struct Item: Equatable, Sendable {
        package let title: String
        package let detail: String
        package let isIntact: Bool
        fileprivate let path: Path
    }

    /// The automatic backups, with the newest first.
    package private(set) var items: [Item] = []
    private let controller: VaultController

    package init(controller: VaultController) { self.controller = controller }

    package func load() async {
        let loaded = await controller.attempt("Could Not Read Backups") { session in
            try session.store.backups.all().map { backup in
                let problem = backup.fileProblem
                return Item(
                    title: TimeFormat.local(backup.time),
                    detail: problem?.summary ?? ByteSize.formatted(backup.path.status?.size ?? 0),
                    isIntact: problem == nil,
                    path: backup.path)
            }
        }
        items = loaded ?? []
    }

    package func saveBackup() async {
        guard
            let path = await controller.chooseSaveLocation(
                "Save a Backup", suggestedName: "fob-\(TimeFormat.compact(controller.clock.now)).fob"
            )
        else { return }
        if await controller.attempt("Could Not Save Backup", { try $0.saveCopy(to: path) }) != nil {
            controller.toasts.show("Saved an encrypted backup")
        }
    }

    package func restore(_ item: Item) async {
        let request = DialogRequest(
            .confirmation("Restore"), "Restore the Backup from \(item.title)?",
            "Its accounts are restored with the names that they had then. Newer accounts are kept.")
        if await controller.dialogs.confirm(request) { await restore(from: item.path) }
    }

    package func restoreNewest() async {
        let path = await controller.attempt("Could Not Restore Backup") { session in
            guard let backup = session.store.backups.newestIntact else {
                throw Failure("There is no intact automatic backup. Restore a backup that you saved.")
            }
            return backup.path
        }
        if let path { await restore(from: path) }
    }

    package func restoreFile() async {
        if let path = await controller.chooseFiles("Choose a Backup").first {
            await restore(from: path)
        }
    }

    private func restore(from path: Path, includingPurged: Bool = false) async {
        guard
            let result = await controller.attempt(
                "Could Not Restore Backup", { try $0.restore(from: path, includingPurged: includingPurged) })
        else { return }
        controller.toasts.show(result.summary)
        await load()
        guard result.purgedCount > 0, !includingPurged else { return }
        let request = DialogRequest(
            .confirmation("Restore"),
            plural(
                result.purgedCount, one: "Also Restore 1 Erased Account?",
                other: "Also Restore \(result.purgedCount.withThousandsSeparators) Erased Accounts?"),
            "This backup has accounts that were erased after it was made. Everything that other computers erased recently is restored with them."
        )
        if await controller.dialogs.confirm(request) { await restore(from: path, includingPurged: true) }
    }
}
