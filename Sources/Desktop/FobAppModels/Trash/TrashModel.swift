import FobAccounts
import FobCodeList
import FobKeyAccounts
import FobLinux
import FobPrompts
import FobText
import FobVault

/// The accounts and passkeys that can still be restored.
@MainActor package struct TrashModel {
    package enum Item: Hashable, Sendable {
        case removed(TrashItem)
        case purgedElsewhere(HeldRecord)
    }

    private let controller: VaultController

    package init(controller: VaultController) { self.controller = controller }

    private var trashedItems: [TrashItem] {
        TrashItem.all(accounts: controller.accountIndex.trashed, passkeys: controller.records.allPasskeys)
    }

    /// Items that were erased on another computer come first, because they are about to expire.
    package var items: [Item] {
        controller.records.heldRecords.map(Item.purgedElsewhere) + trashedItems.map(Item.removed)
    }

    /// - Parameter isUndo: Whether the user has only just removed the item, so that it has not been used elsewhere.
    package func restore(_ item: Item, isUndo: Bool = false) async {
        let restored: Void? = await controller.updateRecords("Could Not Restore") { records in
            switch item {
            case .removed(let trashItem): _ = try records.untrash(trashItem)
            case .purgedElsewhere(let held): records.restorePurged([held])
            }
        }
        guard restored != nil else { return }
        controller.toasts.show("Restored \(item.label)")
        if !isUndo, let warning = item.account?.restoreWarning { controller.toasts.warn(warning) }
    }

    package var canEmpty: Bool { !trashedItems.isEmpty }

    /// Emptying skips the items that another computer erased, because a thief may have erased them.
    package func empty() async { await erase(trashedItems.map(Item.removed)) }

    package func erase(_ items: [Item]) async {
        guard let first = items.first else { return }
        let request = DialogRequest(
            .destructiveConfirmation("Erase"),
            plural(
                items.count, one: "Erase \(first.label)?",
                other: "Erase \(items.count.withThousandsSeparators) Items?"),
            plural(
                items.count,
                one:
                    "It is also erased from the automatic backups. This cannot be undone, and you may lose access to the website.",
                other:
                    "They are also erased from the automatic backups. This cannot be undone, and you may lose access to their websites."
            ))
        guard await controller.dialogs.confirm(request) else { return }
        await controller.updateRecords("Could Not Erase") { records in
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
        case .removed(.passkey(let passkey)) where passkey.isTrashedBySite:
            "Removed by the site \(TimeFormat.date(passkey.trashedAt ?? 0))"
        case .removed(let trashItem): "Removed \(TimeFormat.date(trashItem.trashedAt))"
        case .purgedElsewhere(let held):
            "Erased on another computer. Kept here until \(TimeFormat.date(held.expiresAt))"
        }
    }

    package var passkey: Passkey? { trashItem?.passkey ?? held?.passkey }

    fileprivate var trashItem: TrashItem? {
        if case .removed(let trashItem) = self { trashItem } else { nil }
    }

    fileprivate var held: HeldRecord? { if case .purgedElsewhere(let held) = self { held } else { nil } }
}
