import FobTestSupport
import Testing

struct BackupListTests {
    @Test func theListSaysWhatEachBackupHoldsAndWhatChanged() throws {
        let user = try User(with: User.steady, User.github)
        try user.fob("rm", "steady")
        #expect(try user.fob("backups").text.contains("Removed Steady (me)"))

        let newest = try #require(user.fob("backups", "--json").json(as: [[String: Any]].self).first)
        #expect(newest["account_count"] as? Int == 1)
        #expect(
            newest["changes"] as? [String: [String]] == [
                "added": [], "removed": ["Steady (me)"], "edited": [],
            ])
    }

    @Test func aLockedVaultsListNamesNoAccount() throws {
        let text = try User(with: User.steady).typing.fob("backups").text
        #expect(text.contains("intact"))
        #expect(!text.contains("Steady"))
    }
}
