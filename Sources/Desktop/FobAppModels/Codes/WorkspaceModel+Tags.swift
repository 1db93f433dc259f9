import FobAccounts
import FobCodeList
import FobVault

extension WorkspaceModel {
    package func tagSelection() {
        let accounts = selection.accounts
        guard !accounts.isEmpty else { return }
        sheet = .tagging(
            TaggingForm(accounts, controller: controller) { [weak self] in
                self?.selection.end()
                self?.show(.codes)
            })
    }

    package func renameTag(_ tag: String) {
        sheet = .tagRenaming(TagRenameForm(tag) { [weak self] in await self?.renameTag(tag, to: $0) })
    }

    /// Takes a tag off every account. The accounts stay.
    package func removeTag(_ tag: String) async {
        await controller.changeTags(summary: "Removed the tag “\(tag)”") { records in
            let before = try records.findTag(tag).accounts
            try records.removeTag(tag)
            return before
        }
    }

    private func renameTag(_ tag: String, to name: String) async {
        let isRenamed = await controller.changeTags(summary: "Renamed the tag “\(tag)”") { records in
            let before = try records.findTag(tag).accounts
            try records.renameTag(tag, to: name)
            return before
        }
        guard isRenamed else { return }
        show(.codes(controller.accountIndex.tagList.named(name).first.map(CodeList.Scope.tag) ?? .all))
    }
}

extension VaultController {
    /// Changes tags, and shows a toast that can undo it.
    ///
    /// - Parameter change: Returns the accounts that it changed, as they were before.
    @discardableResult
    func changeTags(summary: String, _ change: @escaping @Sendable (inout Records) throws -> [Account]) async
        -> Bool
    {
        guard let before = await updateRecords("Could Not Change Tags", change) else { return false }
        toasts.show(summary) { [self] in
            await updateRecords("Could Not Undo") { records in
                for (tags, accounts) in Dictionary(grouping: before, by: \.tags) {
                    try records.edit(accounts) { $0.tags = tags }
                }
            }
        }
        return true
    }
}
