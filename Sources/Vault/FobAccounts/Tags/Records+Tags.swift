import FobText
import FobUnicode
import FobVault

extension Records {
    /// The tags of the accounts that are not in the trash.
    package var tags: TagList { TagList(accounts.active) }

    /// Adds and removes tags on many accounts.
    package mutating func changeTags(
        of chosen: [Account], adding added: [String] = [], removing removed: [String] = []
    )
        throws
    {
        let existing = tags
        let added = try added.map(existing.spelling)
        let removed = removed.flatMap(existing.named)
        try edit(chosen) { details in
            details.tags.removeAll(where: removed.contains)
            details.add(tags: added)
        }
    }

    /// Renames a tag. If another tag has the new name, the two are merged.
    ///
    /// Accounts in the trash change too, so that restoring one does not bring the old name back.
    /// - Returns: The tag that the accounts now have.
    @discardableResult
    package mutating func renameTag(_ old: String, to new: String) throws -> TagList.Tag {
        let (oldNames, tagged) = try findTag(old)
        // Without the old tag, a new name that differs from it only in case is taken as it is typed.
        try edit(tagged) { $0.tags.removeAll(where: oldNames.contains) }
        let newName = try tags.spelling(of: new)
        try edit(tagged) { $0.tags.append(newName) }
        return TagList.Tag(name: newName, accountCount: accounts.active.count { $0.tags.contains(newName) })
    }

    /// Takes a tag off every account, also in the trash. The accounts stay.
    ///
    /// - Returns: The tag as it was.
    @discardableResult
    package mutating func removeTag(_ name: String) throws -> TagList.Tag {
        let (names, tagged) = try findTag(name)
        try edit(tagged) { $0.tags.removeAll(where: names.contains) }
        return TagList.Tag(name: names[0], accountCount: tagged.count { $0.trashedAt == nil })
    }

    /// The tag's spellings, and the accounts that have it.
    package func findTag(_ typed: String) throws -> (names: [String], accounts: [Account]) {
        let all = accounts.all
        let names = TagList(all).named(typed)
        guard !names.isEmpty else {
            throw Failure("No account has that tag.", code: .noSingleMatch, remedy: AccountRemedy.listTags)
        }
        return (names, all.filter { $0.tags.contains(where: names.contains) })
    }
}

extension AccountDetails {
    /// Adds the tags that it does not have yet, whatever their case.
    package mutating func add(tags added: [String]) {
        for tag in added where !tags.contains(where: { $0.searchFolded == tag.searchFolded }) {
            tags.append(tag)
        }
    }
}
