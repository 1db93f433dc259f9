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

    private let controller: VaultController

    package init(controller: VaultController) { self.controller = controller }

    package var trashedItems: [TrashItem] {
        TrashItem.all(accounts: controller.accountIndex.trashed, passkeys: controller.records.allPasskeys)
    }

    /// What other computers have purged comes first, since it does not stay.
    package var items: [Item] {
        controller.records.heldRecords.map(Item.purgedElsewhere) + trashedItems.map(Item.removed)
    }

    package func restore(_ item: Item) async {
        let restored: Void? = await controller.updateRecords("Not Restored") { records in
            switch item {
            case .removed(let trashItem): _ = try records.untrash(trashItem)
            case .purgedElsewhere(let held): records.bringBack([held])
            }
        }
        if restored != nil { controller.toasts.show("Restored \(item.label)") }
    }

    package func erase(_ items: [Item]) async {
        let summary = accountAndPasskeyCounts(
            accounts: items.count { $0.account != nil }, passkeys: items.count { $0.passkey != nil })
        let request = DialogRequest(
            .destructiveConfirmation("Erase"), "Erase \(items.count == 1 ? items[0].label : summary)?",
            "This erases it from the automatic backups too, and cannot be undone. Without the secret you may lose access to the site."
        )
        guard await controller.dialogs.ask(request) != nil else { return }
        await controller.updateRecords("Not Erased") { records in
            _ = records.purge(items.compactMap(\.trashItem))
            records.erase(items.compactMap(\.held))
        }
    }
}

extension TrashModel.Item {
    package var account: Account? { trashItem?.account ?? held?.account }

    package var label: String { trashItem?.label ?? held?.label ?? "" }

    package var title: String { passkey.map { "Passkey for \($0.label)" } ?? label }

    package var detail: String {
        switch self {
        case .removed(let trashItem): "Removed \(TimeFormat.localToTheMinute(trashItem.trashedAt))"
        case .purgedElsewhere(let held):
            "Purged on another computer. Here until \(TimeFormat.localToTheMinute(held.erasedAt))"
        }
    }

    fileprivate var passkey: Passkey? { trashItem?.passkey ?? held?.passkey }

    fileprivate var trashItem: TrashItem? {
        if case .removed(let trashItem) = self { trashItem } else { nil }
    }

    fileprivate var held: HeldRecord? { if case .purgedElsewhere(let held) = self { held } else { nil } }
}
