import FobCodeList
import FobLinux
import FobText
import FobVault
import Observation

/// The accounts that the user has checked, in order to tag, export or delete them together.
///
/// They stay checked when the search changes, so that several searches can add to them.
@MainActor @Observable package final class SelectionModel {
    /// Whether the rows have check boxes, so that a click checks an account instead of copying its code.
    package private(set) var isActive = false
    private var ids: Set<RecordID> = []
    /// The account at the fixed end of a range, and what was checked apart from that range.
    @ObservationIgnored private var anchor: (id: RecordID, otherIDs: Set<RecordID>)?
    private let codes: CodesModel
    private let controller: VaultController

    init(codes: CodesModel, controller: VaultController) {
        self.codes = codes
        self.controller = controller
    }

    /// An account that was removed meanwhile is left out.
    package var accounts: [Account] { ids.isEmpty ? [] : controller.accountIndex.accounts.filter(contains) }

    package var title: String {
        let count = accounts.count
        return count == 0 ? "Select Accounts" : "\(count.withThousandsSeparators) Selected"
    }

    package func contains(_ account: Account) -> Bool { ids.contains(account.id) }

    package func begin() { isActive = true }

    package func end() {
        isActive = false
        ids = []
        anchor = nil
    }

    package func toggle(at index: Int) {
        guard let account = codes.list.account(at: index) else { return }
        begin()
        ids.formSymmetricDifference([account.id])
        anchor = (account.id, ids)
        codes.list.select(index)
    }

    /// Checks the rows from the last toggled one, or else from the current one, to this one.
    package func extend(to index: Int) {
        let hasListedAnchor = anchor.flatMap { codes.list.index(of: $0.id) } != nil
        if !hasListedAnchor {
            anchor = (codes.list.selected ?? codes.list.account(at: index)).map { ($0.id, ids) }
        }
        codes.list.select(index)
        guard let anchor, let start = codes.list.index(of: anchor.id), let end = codes.list.selection else {
            return
        }
        begin()
        ids = anchor.otherIDs.union(listedIDs(in: min(start, end)..<max(start, end) + 1))
    }

    /// Checks every account that the search and the sidebar's choice leave in the list.
    package func selectAll() {
        begin()
        ids.formUnion(listedIDs(in: 0..<codes.list.matchCount))
        anchor = nil
    }

    package func trash() async {
        let chosen = accounts
        guard let first = chosen.first else { return }
        let trashed: Void? = await controller.updateRecords("Could Not Move to Trash") {
            [now = controller.clock.now] in
            try $0.trash(chosen, at: now)
        }
        guard trashed != nil else { return }
        end()
        if codes.list.selection == nil { codes.list.select(0) }
        let text = plural(
            chosen.count, one: "Moved \(first.label) to the trash",
            other: "Moved \(chosen.count.withThousandsSeparators) accounts to the trash")
        controller.toasts.show(text) { [controller] in
            await controller.updateRecords("Could Not Restore") { $0.untrash(chosen) }
        }
    }

    private func listedIDs(in range: Range<Int>) -> [RecordID] {
        range.compactMap { codes.list.account(at: $0)?.id }
    }
}
