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
        fileprivate let backup: Backup
    }

    /// The backups of one day, with the newest first.
    package struct Day: Equatable, Sendable {
        package let title: String
        package fileprivate(set) var items: [Item] = []
    }

    /// The automatic backups, with the newest first.
    package private(set) var days: [Day] = []
    private let controller: VaultController

    package init(controller: VaultController) { self.controller = controller }

    /// Decrypting every backup takes a while in a large vault, so a page that is empty gets their times first.
    package func load() async {
        if days.isEmpty { await load(readingAccounts: false) }
        await load(readingAccounts: true)
    }

    private func load(readingAccounts: Bool) async {
        let summaries = await controller.attempt("Could Not Read Backups") {
            try $0.backupSummaries(readingAccounts: readingAccounts)
        }
        guard !Task.isCancelled else { return }
        var loaded: [Day] = []
        for summary in summaries ?? [] {
            let day = TimeFormat.day(summary.backup.time, relativeTo: controller.clock.now)
            if loaded.last?.title != day { loaded.append(Day(title: day)) }
            let title = [TimeFormat.timeOfDay(summary.backup.time), summary.accountCountText]
            loaded[loaded.count - 1].items.append(
                Item(
                    title: title.compactMap(\.self).joined(separator: " · "),
                    detail: summary.problem ?? summary.changes?.text ?? ByteSize.formatted(summary.size),
                    isIntact: summary.problem == nil, backup: summary.backup))
        }
        days = loaded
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
            .confirmation("Restore"), "Restore This Backup?",
            "It was made on \(TimeFormat.dateAndTime(item.backup.time)). Its accounts are restored with the names that they had then. Newer accounts are kept."
        )
        if await controller.dialogs.confirm(request) { await restore(from: item.backup.path) }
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
