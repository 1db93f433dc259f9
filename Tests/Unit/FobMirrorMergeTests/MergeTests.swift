import FobMirror
import FobMirrorState
import FobOTP
import FobTestSupport
import FobText
import FobTransfer
import FobVault
import Testing

/// Each test starts with two accounts that are in the vault and in the file.
struct MergeTests {
    var computer: Computer
    var file: KeePassDatabase

    init() throws {
        computer = try Computer([.totp("Bank", tags: ["money"]), .totp("Mail")])
        file = try .empty()
        computer.merge(&file)
    }

    @Test mutating func editsToDifferentFieldsBothCount() throws {
        try computer.edit("Bank") { $0.name = "savings" }
        let icon = RecordID.random()
        file.addIcons([icon: EntriesTests.png])
        try file.edit("Bank") {
            $0["Title"] = "Big Bank"
            $0["URL"] = "https://bank.example/?from=app"
            $0.tags = ["home"]
            $0.icon = icon
        }
        #expect(computer.merge(&file).arrivals == ["Changed Big Bank (savings)."])
        let account = try computer.records.detailsWithIcon(of: computer.records.account("Big Bank"))
        #expect(account.tags == ["home"] && account.sites.map(\.description) == ["https://bank.example"])
        #expect(account.icon == Secret(EntriesTests.png))
        #expect(try file.entry("Big Bank")["UserName"] == "savings")
        #expect(try file.entry("Big Bank")["URL"] == "https://bank.example/?from=app")
        #expect(computer.merge(&file).database == nil)
    }

    @Test mutating func editsToOneFieldLoseNeitherValue() throws {
        try computer.edit("Bank") { ($0.issuer, $0.note) = ("Here", "ours") }
        try file.edit("Bank") { ($0["Title"], $0["Notes"]) = ("There", "theirs") }
        computer.merge(&file)
        #expect(try computer.records.account("Here").note == "ours\n\ntheirs\n\nTitle on the phone: There")
    }

    @Test mutating func anOldCopyWithOneEditBringsOnlyThatEdit() throws {
        var phone = file
        try computer.edit("Bank") { ($0.issuer, $0.tags) = ("New Bank", []) }
        _ = try computer.records.add([.totp("Shop")], at: 1)
        computer.merge(&file)
        try phone.edit("Bank") { $0["Notes"] = "hello" }
        computer.merge(&phone)
        let account = try computer.records.account("New Bank")
        #expect(account.note == "hello" && account.tags.isEmpty)
        #expect(phone.titles == ["Mail", "New Bank", "Shop"])
    }

    @Test mutating func aPhoneThatNeverReloadsCanEditAFieldAgain() throws {
        var phone = file
        let id = phone.add(["Title": "One", "otp": link("One")])
        let mail = try phone.entry("Mail").id
        for title in ["Two", "Three", "Four"] {
            file = phone
            computer.merge(&file)
            phone.edit(id) { $0["Title"] = title }
            phone.edit(mail) { $0["Title"] = "Mail \(title)" }
        }
        computer.merge(&phone)
        #expect(computer.issuers == ["Bank", "Four", "Mail Four"])
        #expect(computer.records.accounts.all.allSatisfy { $0.note.isEmpty })
    }

    @Test(arguments: [true, false]) mutating func keePassDXsMergeLosesNeitherEdit(phoneWins: Bool) throws {
        var phone = file
        try computer.edit("Bank") { $0.issuer = "New Bank" }
        computer.merge(&file)
        var entry = try phone.entry("Bank")
        entry["Notes"] = "hello"
        if phoneWins {
            phone.save(entry, at: 1_800_000_000)
        } else {
            phone.put(entry)
        }
        phone.merge(file)
        #expect(phone[entry: entry.id]?["Title"] == (phoneWins ? "Bank" : "New Bank"))
        computer.merge(&phone)
        #expect(try computer.records.account("New Bank").note == "hello")
        #expect(try phone.entry("New Bank")["Notes"] == "hello")
    }

    @Test(arguments: [true, false]) mutating func aPhoneUndoesAnEditOnlyIfItHasSeenIt(hasSeen: Bool) throws {
        let id = file.add(["Title": "New", "otp": link("New")])
        var phone = file
        computer.merge(&file)
        try computer.edit("New") { $0.note = "ours" }
        computer.merge(&file)
        if hasSeen { phone = file }
        var entry = try #require(phone[entry: id])
        if hasSeen { entry["Notes"] = "" } else { entry.tags = ["theirs"] }
        phone.save(entry, at: 1_800_000_000)
        phone.merge(file)
        computer.merge(&phone)
        let account = try computer.records.account("New")
        #expect(account.note == (hasSeen ? "" : "ours") && account.tags == (hasSeen ? [] : ["theirs"]))
    }

    @Test mutating func withoutItsBaseAnEntryCanOnlyAdd() throws {
        file.dropCustomData()
        try file.edit("Bank") { ($0["Title"], $0.tags) = ("Other", ["home"]) }
        computer.merge(&file)
        let account = try computer.records.account("Bank")
        #expect(account.tags == ["home", "money"] && account.note == "Title on the phone: Other")
        #expect(computer.issuers == ["Bank", "Mail"])
    }

    @Test mutating func aChangedSecretIsANewAccountAndTheOldOneStays() throws {
        try file.edit("Bank") { ($0["otp"], $0["UserName"]) = (link("Other"), "new") }
        #expect(computer.merge(&file).arrivals == ["Added Bank (new)."])
        #expect(computer.issuers == ["Bank", "Bank", "Mail"])
        #expect(Set(file.live.map(\.generator)) == Set(computer.records.accounts.active.map(\.generator)))
        #expect(computer.merge(&file).database == nil)

        let old = try #require(
            computer.records.accounts.active.first { $0.issuer == "Bank" && $0.name == "me" })
        try computer.records.trash(old, at: 1)
        _ = computer.records.purge([old])
        computer.merge(&file)
        #expect(!file.entries.flatMap { [$0] + $0.history }.map(\.generator).contains(old.generator))
    }

    @Test mutating func aMissingEntryIsWrittenAgain() throws {
        let id = try file.entry("Bank").id
        file.remove([id])
        #expect(computer.merge(&file).arrivals.isEmpty)
        #expect(file[entry: id]?["Title"] == "Bank" && computer.issuers == ["Bank", "Mail"])
    }

    @Test(arguments: [true, false]) mutating func aDeletionTrashesOnce(byTombstone: Bool) throws {
        let id = try file.entry("Bank").id
        if byTombstone { file.delete([id], at: 1_900_000_000) } else { file.recycle(id, at: 5) }
        var old = file
        #expect(computer.merge(&file).arrivals == ["Moved Bank (me) to the trash."])
        #expect(computer.records.accounts.trashed.map(\.issuer) == ["Bank"])

        _ = try computer.records.untrash(computer.records.account("Bank"))
        #expect(computer.merge(&old).arrivals.isEmpty)
        #expect(old.titles == ["Bank", "Mail"] && old.tombstones.isEmpty)
        if byTombstone { #expect(try old.entry("Bank").modified > 1_900_000_000) }
    }

    @Test mutating func theTrashIsTheRecycleBinBothWays() throws {
        var old = file
        try computer.records.trash(computer.records.account("Bank"), at: 1)
        computer.merge(&file)
        computer.merge(&old)
        #expect(file.titles == ["Mail"] && old.titles == ["Mail"] && computer.issuers == ["Mail"])
        try file.move(file.entry("Bank").id, to: file.rootGroup, at: 5)
        #expect(computer.merge(&file).arrivals == ["Restored Bank (me)."])
    }

    @Test mutating func aPurgedAccountLeavesTheFileAndNoOldCopyBringsItBack() throws {
        let id = file.add(["Title": "New", "otp": link("New")])
        var old = file
        computer.merge(&file)
        try computer.purge("New")
        try computer.purge("Bank")
        computer.merge(&file)
        #expect(file.entries.count == 1 && file.tombstones[id] != nil)
        #expect(computer.merge(&old).arrivals.isEmpty && old.entries.count == 1)

        file.add(["Title": "Again", "otp": link("Bank")])
        #expect(computer.merge(&file).arrivals == ["Added Again (x)."])
    }

    @Test mutating func aPasswordOutlivesItsAccount() throws {
        try file.edit("Bank") { ($0["Password"], $0["PIN"]) = ("hunter2", "1234") }
        try computer.purge("Bank")
        computer.merge(&file)
        let entry = try file.entry("Bank")
        #expect(entry["Password"] == "hunter2" && entry["PIN"] == "1234" && !file.isRecycled(entry))
        #expect(([entry] + entry.history).allSatisfy { $0["otp"] == nil })
    }

    @Test mutating func aPurgedSecretLeavesTheHistoryOfAnEntryThatFobCannotTake() throws {
        try file.edit("Bank") { $0["otp"] = link("Odd", "&algorithm=SHA384") }
        try computer.purge("Bank")
        computer.merge(&file)
        let entry = try file.entry("Bank")
        #expect(entry["otp"] == link("Odd", "&algorithm=SHA384") && entry.history.map { $0["otp"] } == [nil])
        #expect(computer.merge(&file).database == nil)
    }

    /// Some apps and scripts keep no history, so only the fields tell that such an entry has changed.
    @Test(arguments: ["Notes", "otp"]) mutating func anEditWithoutAHistoryArrives(field: String) throws {
        var entry = try file.entry("Bank")
        entry[field] = link("Other")
        file.put(entry)
        #expect(
            computer.merge(&file).arrivals == [field == "otp" ? "Added Bank (me)." : "Changed Bank (me)."])
    }

    @Test mutating func theUserIsToldThatARestoredVersionDoesNotArrive() throws {
        var stale = file
        let first = try file.entry("Bank")
        try computer.edit("Bank") { $0.issuer = "New Bank" }
        computer.merge(&file)
        #expect(computer.merge(&stale).warnings.isEmpty)
        file.edit(first.id) {
            let history = $0.history
            $0 = first
            $0.history = history
        }
        #expect(computer.merge(&file).warnings.map { $0.contains("earlier version of New Bank") } == [true])
        #expect(file.titles == ["Mail", "New Bank"] && computer.merge(&file).warnings.isEmpty)
    }

    @Test mutating func aCloneIsAnAccountOfItsOwn() throws {
        var clone = try file.entry("Bank").with(id: .random())
        clone["Title"] = "Clone"
        file.put(clone)
        computer.merge(&file)
        #expect(computer.issuers == ["Bank", "Clone", "Mail"])
        file.recycle(clone.id, at: 5)
        computer.merge(&file)
        #expect(computer.issuers == ["Bank", "Mail"])
    }

    @Test mutating func aConflictCopyIsMergedOnce() throws {
        var copy = file
        copy.add(["Title": "New", "otp": link("New")])
        copy.add(["Title": "Door", "Password": "1234"])
        try copy.edit("Bank") { ($0["Password"], $0["Notes"]) = ("theirs", "hello") }
        try copy.edit("Mail") { $0["Password"] = "theirs" }
        try file.edit("Mail") { $0["Password"] = "ours" }
        let merge = computer.merge(&file, copies: [copy])
        #expect(
            merge.warnings == ["A conflict copy has another version of Mail. It is in that entry's history."])
        #expect(
            file.titles == ["Bank", "Door", "Mail", "New"] && computer.issuers == ["Bank", "Mail", "New"])
        #expect(
            try file.entry("Bank")["Password"] == "theirs" && computer.records.account("Bank").note == "hello"
        )
        #expect(try file.entry("Mail").history.last?["Password"] == "theirs")
        #expect(computer.merge(&file, copies: [copy]).database == nil)
    }

    @Test mutating func twoComputersThatTakeOneAdditionMakeOneRecord() throws {
        var other = computer
        file.add(["Title": "New", "Notes": "hello", "otp": link("New")])
        var same = file
        computer.merge(&file)
        other.merge(&same)
        #expect(computer.records == other.records)
    }

    @Test mutating func aComputerThatIsBehindLeavesTheFileAlone() throws {
        var other = computer
        _ = try computer.records.add([.totp("Shop")], at: 1)
        try computer.edit("Bank") { $0.issuer = "New Bank" }
        computer.merge(&file)
        let merge = other.merge(&file)
        #expect(merge.database == nil && merge.arrivals.isEmpty)
        #expect(
            merge.warnings.count == 1
                && merge.warnings[0].hasPrefix("Another computer has changed 2 entries."))
        #expect(merge.warnings.allSatisfy { $0.contains("If that computer is gone, import the file") })
    }

    @Test func aPurgeFromAnotherComputerIsStillHeld() throws {
        let test = try TestVault([.totp("Bank")])
        var file = try KeePassDatabase.empty()
        func merge() throws {
            try test.vault.update { records in
                let merge = MirrorMerge(records, with: file, for: computer.mirror, at: test.now)
                records = merge.records
                file = merge.database ?? file
            }
        }
        try merge()
        try test.purgeElsewhere("Bank")
        try merge()
        #expect(file.entries.isEmpty)
        try test.vault.update { $0.restorePurged($0.heldRecords) }
        try merge()
        #expect(try file.titles == ["Bank"] && test.accounts().count == 1)
    }
}
