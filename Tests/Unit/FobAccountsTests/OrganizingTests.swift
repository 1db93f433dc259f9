import FobAccounts
import FobTestSupport
import FobText
import FobVault
import Testing

struct OrganizingTests {
    var records: Records

    init() throws {
        records = try Records([
            .totp("A", tags: ["Work", "dev"]), .totp("B", tags: ["Work"]), .totp("C", tags: ["web"]),
        ])
    }

    var tags: [String] { records.accounts.all.map { $0.tags.joined(separator: " ") } }

    @Test mutating func tagsAreCountedOutsideTheTrash() throws {
        try records.trash([records.account("C")], at: 1)
        #expect(records.tags.all.map { "\($0.name) \($0.accountCount)" } == ["dev 1", "Work 2"])
    }

    @Test(arguments: [
        ("w", ["Work", "web"]), ("#de", ["dev"]), ("wrok", ["Work"]), ("", ["Work", "dev", "web"]),
    ])
    func completionOffersTheMostUsedTagFirst(typed: String, expected: [String]) {
        #expect(records.tags.completions(for: typed) == expected)
    }

    @Test func completionLeavesOutChosenTags() {
        #expect(records.tags.completions(for: "w", excluding: ["work"]) == ["web"])
    }

    @Test mutating func anAddedTagKeepsItsExistingSpelling() throws {
        try records.changeTags(of: records.accounts.active, adding: ["#work"], removing: ["DEV"])
        #expect(tags == ["Work", "Work", "Work web"])
    }

    @Test(arguments: [
        ("work", "job", ["dev job", "job", "web"]), ("Work", "WORK", ["WORK dev", "WORK", "web"]),
        ("#dev", "work", ["Work", "Work", "web"]), ("web", "web", ["Work dev", "Work", "web"]),
    ])
    mutating func renamingMergesIntoAnExistingTag(old: String, new: String, expected: [String]) throws {
        try records.renameTag(old, to: new)
        #expect(tags == expected)
    }

    @Test mutating func theTrashFollowsARemoval() throws {
        try records.trash([records.account("B")], at: 1)
        #expect(try records.removeTag("work").accountCount == 1)
        #expect(tags == ["dev", "web", ""])
    }

    @Test(arguments: [
        ("nothing", "x"), ("dev", " "), ("dev", "#"), ("dev", String(repeating: "x", count: 257)),
    ])
    mutating func aBadRenameIsRefused(old: String, new: String) {
        #expect(throws: Failure.self) { try records.renameTag(old, to: new) }
    }

    @Test mutating func trashingManyCanBeUndone() throws {
        let chosen = Array(records.accounts.active.prefix(2))
        try records.trash(chosen, at: 1)
        #expect(records.accounts.active.map(\.issuer) == ["C"])
        #expect(records.untrash(chosen) == chosen)
    }

    @Test mutating func nothingChangesIfOneAccountHasGone() throws {
        let chosen = records.accounts.active
        try records.trash([chosen[2]], at: 1)
        let before = records
        #expect(throws: Failure.self) { try records.changeTags(of: chosen, adding: ["x"]) }
        #expect(records == before)
    }
}
