import FobAccounts
import FobCodeList
import FobLinux
import FobPrompts
import FobVault

@MainActor package struct TrashModel {
    package enum Item: Hashable, Sendable {
        case removed(TrashItem)
        case purgedElsewhere(HeldRecord)
    }

    private let shell: VaultController

    package init(shell: VaultController) { self.shell = shell }

    package var discards: [TrashItem] {
        TrashItem.all(accounts: shell.accountIndex.trashed, passkeys: shell.records.allPasskeys)
    }

    /// What other computers have purged comes first, since it does not stay.
    package var items: [Item] {
        shell.records.heldRecords.map(Item.purgedElsewhere) + discards.map(Item.removed)
    }

    package func restore(_ item: Item) async {
        let restored: Void? = await shell.updateRecords("Not Restored") { records in
            switch item {
            case .removed(let discard): _ = try records.untrash(discard)
            case .purgedElsewhere(let held): records.bringBack([held])
            }
        }
        if restored != nil { shell.toasts.show("Restored \(item.label)") }
    }

    package func erase(_ doomed: [Item]) async {
        let summary = accountAndPasskeyCounts(
            accounts: doomed.count { $0.account != nil }, passkeys: doomed.count { $0.passkey != nil })
        let question = DialogRequest(
            .destructiveConfirmation("Erase"), "Erase \(doomed.count == 1 ? doomed[0].label : summary)?",
            "This erases it from the automatic backups too, and cannot be undone. Without the secret you may lose access to the site."
        )
        guard await shell.dialogs.ask(question) != nil else { return }
        await shell.updateRecords("Not Erased") { records in
            _ = records.purge(doomed.compactMap(\.discard))
            records.erase(doomed.compactMap(\.held))
        }
    }
}

extension TrashModel.Item {
    package var account: Account? { discard?.account ?? held?.account }

    package var label: String { discard?.label ?? held?.label ?? "" }

    package var title: String { passkey.map { "Passkey for \($0.label)" } ?? label }

    package var detail: String {
        switch self {
        case .removed(let discard): "Removed \(TimeFormat.localToTheMinute(discard.trashedAt))"
        case .purgedElsewhere(let held):
            "Purged on another computer. Here until \(TimeFormat.localToTheMinute(held.erasedAt))"
        }
    }

    fileprivate var passkey: Passkey? { discard?.passkey ?? held?.passkey }

    fileprivate var discard: TrashItem? { if case .removed(let discard) = self { discard } else { nil } }

    fileprivate var held: HeldRecord? { if case .purgedElsewhere(let held) = self { held } else { nil } }
}
