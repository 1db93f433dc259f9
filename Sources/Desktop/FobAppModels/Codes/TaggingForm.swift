import FobAccounts
import FobCodeList
import FobText
import FobVault
import Observation

/// Adds tags to several accounts and takes others off them. Nothing changes until it is saved.
@MainActor @Observable package final class TaggingForm {
    package struct Choice: Equatable {
        package let tag: String
        /// Whether no account has the tag yet.
        package let isNew: Bool
    }

    package var text = ""
    /// The tags that all the accounts are to get (true) or to lose (false).
    private var changes: [String: Bool] = [:]
    private let accounts: [Account]
    private let existing: TagList
    private let present: TagList
    private let controller: VaultController
    private let didSave: () -> Void

    private static let choiceLimit = 50

    init(_ accounts: [Account], controller: VaultController, didSave: @escaping () -> Void) {
        self.accounts = accounts
        self.controller = controller
        self.didSave = didSave
        existing = controller.accountIndex.tagList
        present = TagList(accounts)
    }

    package var title: String {
        plural(
            accounts.count, one: "Tag 1 Account",
            other: "Tag \(accounts.count.withThousandsSeparators) Accounts")
    }

    /// The tags that complete the text, followed by the text as a new tag. Without text, all tags.
    package var choices: [Choice] {
        let names = existing.names
        let tags: [String]
        if let typedTag {
            let completions = existing.completions(for: text).prefix(Self.choiceLimit)
            tags = completions + (completions.contains(typedTag) ? [] : [typedTag])
        } else {
            tags = changes.keys.filter { !names.contains($0) }.sorted() + names.prefix(Self.choiceLimit)
        }
        return tags.map { Choice(tag: $0, isNew: !names.contains($0)) }
    }

    /// Whether all the accounts will have the tag.
    package func isChecked(_ tag: String) -> Bool { count(with: tag) == accounts.count }

    /// Says how many of the accounts have the tag, if only some do.
    package func detail(of tag: String) -> String {
        let count = count(with: tag)
        return count == 0 || count == accounts.count ? "" : "\(count) of \(accounts.count)"
    }

    package func toggle(_ tag: String) {
        changes[tag] = !isChecked(tag)
        text = ""
    }

    /// Enter checks the best completion, or saves if nothing is typed.
    package func submitText() async {
        guard typedTag != nil, let best = choices.first else { return await save() }
        changes[best.tag] = true
        text = ""
    }

    package func save() async {
        if let typedTag { changes[typedTag] = true }
        guard !changes.isEmpty else { return didSave() }
        let added = changes.filter(\.value).keys.sorted()
        let removed = changes.filter { !$0.value }.keys.sorted()
        let summary = plural(
            accounts.count, one: "Changed the tags of 1 account",
            other: "Changed the tags of \(accounts.count.withThousandsSeparators) accounts")
        let isSaved = await controller.changeTags(summary: summary) { [accounts] records in
            let before = try records.edit(accounts) { _ in }
            try records.changeTags(of: accounts, adding: added, removing: removed)
            return before
        }
        if isSaved { didSave() }
    }

    private var typedTag: String? { try? existing.spelling(of: text) }

    private func count(with tag: String) -> Int {
        changes[tag].map { $0 ? accounts.count : 0 } ?? present.all.first { $0.name == tag }?.accountCount
            ?? 0
    }
}
