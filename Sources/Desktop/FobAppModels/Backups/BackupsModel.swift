import FobLinux
import FobMaintenance
import FobPrompts
import FobSession
import FobText
import FobVault
import Observation

@MainActor @Observable package final class BackupsModel {
    package struct Item: Equatable, Sendable {
        package let title: String
        package let detail: String
        package let isIntact: Bool
        fileprivate let path: Path
    }

    /// Newest first.
    package private(set) var items: [Item] = []
    private let controller: VaultController

    package init(controller: VaultController) { self.controller = controller }

    package func load() async {
        let loaded = await controller.attempt("Backups Not Read") { session in
            try session.store.backups.all().map { backup in
                let problem = backup.problem
                return Item(
                    title: TimeFormat.local(backup.time),
                    detail: problem.map { "It \($0)" } ?? ByteSize.formatted(backup.path.status?.size ?? 0),
                    isIntact: problem == nil,
                    path: backup.path)
            }
        }
        items = loaded ?? []
    }

    package func saveBackup() async {
        guard
            let path = await controller.chooseSaveLocation(
                "Save an Encrypted Copy", suggestedName: "fob-\(TimeFormat.compact(controller.clock.now)).fob"
            )
        else { return }
        if await controller.attempt("Not Saved", { try $0.saveCopy(to: path) }) != nil {
            controller.toasts.show("Saved an encrypted copy")
        }
    }

    package func restore(_ item: Item) async {
        let request = DialogRequest(
            .confirmation("Restore"), "Restore the Backup of \(item.title)?",
            "Its accounts come back, with the names that they had then. Newer accounts stay.")
        if await controller.dialogs.ask(request) != nil { await restore(from: item.path) }
    }

    package func restoreNewest() async {
        let path = await controller.attempt("Not Restored") { session in
            guard let backup = session.store.backups.newestIntact else {
                throw Failure("There is no intact backup. Restore a saved copy.")
            }
            return backup.path
        }
        if let path { await restore(from: path) }
    }

    package func restoreFile() async {
        if let path = await controller.chooseFiles("Choose a Saved Copy").first {
            await restore(from: path)
        }
    }

    private func restore(from path: Path, includingPurged: Bool = false) async {
        guard
            let result = await controller.attempt(
                "Not Restored", { try $0.restore(from: path, includingPurged: includingPurged) })
        else { return }
        controller.toasts.show(result.summary)
        await load()
        guard result.purgedCount > 0, !includingPurged else { return }
        let request = DialogRequest(
            .confirmation("Bring Back"), "Bring Back \(result.purgedCount.counted("Erased Account")) Too?",
            "This copy has what was erased since it was made. All that other computers erased lately comes back with it."
        )
        if await controller.dialogs.ask(request) != nil { await restore(from: path, includingPurged: true) }
    }
}
