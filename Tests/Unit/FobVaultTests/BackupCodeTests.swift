import FobOTP
import FobTestSupport
import FobText
import Testing

@testable import FobVault

struct BackupCodeTests {
    let details: AccountDetails
    let start: Records
    let owner: BackupCodeOwner

    init() throws {
        details = try .totp("A").with(backupCodes: .init(texts: "2222", "1111", "3333"))
        start = try Records([details])
        owner = try start.owner("A")
    }

    @Test func codesAreUsedInOrderUntilNoneIsLeft() throws {
        var records = start
        #expect(
            try (0..<3).map { _ in try records.spendBackupCode(of: owner) }.texts == [
                "2222!", "1111!", "3333!",
            ])
        #expect(try records.account("A").backupCodeCount.summary == "0 of 3 left")
        #expect(thrownFailure { try records.spendBackupCode(of: owner) }?.code == .noBackupCodeLeft)
    }

    @Test func anAccountHoldsOnlyTheCount() throws {
        #expect(try start.account("A").backupCodes.isEmpty)
        #expect(try start.account("A").backupCodeCount.remaining == 3)
    }

    @Test func aUsedCodeStaysUsedHoweverItIsAddedAgain() throws {
        var records = start
        _ = try records.spendBackupCode(of: owner)
        #expect(try records.addBackupCodes(.init(texts: "22-22", "4444"), to: owner) == 1)
        #expect(try records.backupCodeTexts("A") == ["2222!", "1111", "3333", "4444"])
        try records.removeBackupCodes(of: owner)
        #expect(try records.backupCodeTexts("A") == [])
        try records.addBackupCodes(details.backupCodes, to: owner)
        #expect(try records.backupCodeTexts("A") == ["2222!", "1111", "3333"])
        try records.addBackupCodes(.init(texts: "5555", "22 22"), to: owner, replacing: true)
        #expect(try records.backupCodeTexts("A") == ["5555", "22 22!"])
    }

    @Test func anUndoLeavesAUseOnAnotherComputer() throws {
        var here = start
        var there = start
        _ = try here.spendBackupCode(of: owner)
        _ = try there.spendBackupCode(of: owner)
        #expect(try here.undoUseOfBackupCode(of: owner) == 1)
        #expect(try here.backupCodeTexts("A") == ["2222", "1111", "3333"])
        #expect(try here.merging(there).backupCodeTexts("A") == ["2222!", "1111", "3333"])
        #expect(thrownFailure { try there.undoUseOfBackupCode(of: owner, number: 2) } != nil)
    }

    @Test func aRemovalLeavesAListThatItDidNotSee() throws {
        var here = start
        var there = start
        try here.removeBackupCodes(of: owner)
        try there.addBackupCodes(.init(texts: "4444"), to: owner)
        #expect(try here.merging(there).backupCodeTexts("A") == ["4444"])
    }

    @Test func duplicateRecordsShareTheirCodes() throws {
        var other = try Records([details.with(backupCodes: .init(texts: "2222", "4444"))])
        _ = try other.spendBackupCode(of: other.owner("A"))
        #expect(try start.merging(other).backupCodeTexts("A").sorted() == ["1111", "2222!", "3333", "4444"])
    }

    @Test func aUseSurvivesAChangeOfParametersElsewhereAndThePurgeOfTheOldRecord() throws {
        var here = start
        var there = start
        _ = try here.spendBackupCode(of: owner)
        _ = try there.edit(there.account("A"), at: 2) {
            $0.generator = try .totp(secret: $0.generator.secret, digits: 8)
        }
        var merged = here.merging(there)
        #expect(try merged.backupCodeTexts("A") == ["2222!", "1111", "3333"])
        #expect(merged.purge(merged.accounts.trashed).count == 1)
        #expect(try merged.backupCodeTexts("A") == ["2222!", "1111", "3333"])
    }

    @Test func anotherAccountWithTheSameCodeIsNotAffected() throws {
        var records = try Records([details, .totp("B").with(backupCodes: details.backupCodes)])
        _ = try records.spendBackupCode(of: records.owner("A"))
        #expect(try records.account("B").backupCodeCount.remaining == 3)
    }

    @Test func restoringABackupBringsBackTheListButNoUsedCode() throws {
        var records = start
        _ = try records.spendBackupCode(of: owner)
        try records.removeBackupCodes(of: owner)
        records.restore(from: start)
        #expect(try records.backupCodeTexts("A") == ["2222!", "1111", "3333"])
    }

    /// Every release purges an account in this way, whatever fields its record has.
    @Test func purgingTheAccountsRecordErasesTheCodes() throws {
        var records = start
        _ = try records.spendBackupCode(of: owner)
        var firstRelease = start
        firstRelease[.account, owner.ids[0]].purge()
        #expect(Section.encode(records).revealText().contains("2222"))
        #expect(!Section.encode(records.merging(firstRelease)).revealText().contains("2222"))
    }

    @Test func aPurgeElsewhereHoldsTheCodesAndSites() throws {
        let test = try TestVault([
            details.with(sites: ["a.example"], backupCodes: .init(texts: "1111!", "2222"))
        ])
        try test.purgeElsewhere("A")
        try test.vault.update { $0.restorePurged($0.heldRecords) }
        #expect(try test.vault.records().backupCodeTexts("A") == ["1111!", "2222"])
        #expect(try test.accounts()[0].sites.texts == ["a.example"])
    }

    @Test func codesThatMovedToAKeyOutliveThePurge() throws {
        var records = start
        let onKey = BackupCodeOwner.keyAccount(id: .random(), issuer: "A", name: "me")
        _ = try records.spendBackupCode(of: owner)
        try records.moveBackupCodes(from: owner, to: onKey)
        try records.trash(records.account("A"), at: 2)
        _ = records.purge(records.accounts.trashed)
        #expect(records.keyAccountsWithBackupCodes == [onKey])
        #expect(records.backupCodes(of: onKey).texts == ["2222!", "1111", "3333"])
    }

    @Test func aUseSurvivesAMoveToAKeyElsewhere() throws {
        var here = start
        var there = start
        let onKey = BackupCodeOwner.keyAccount(id: .random(), issuer: "A", name: "me")
        _ = try here.spendBackupCode(of: owner)
        try there.moveBackupCodes(from: owner, to: onKey)
        try there.trash(there.account("A"), at: 2)
        var merged = here.merging(there)
        #expect(merged.backupCodes(of: onKey).texts == ["2222!", "1111", "3333"])
        var undone = merged
        #expect(try undone.undoUseOfBackupCode(of: onKey) == 1)
        #expect(undone.backupCodes(of: onKey).texts == ["2222", "1111", "3333"])
        #expect(merged.purge(merged.accounts.trashed).count == 1)
        #expect(merged.backupCodes(of: onKey).texts == ["2222!", "1111", "3333"])
    }

    @Test(arguments: [(false, ["2222", "1111", "3333", "5555", "4444"]), (true, ["5555"])])
    func purgingAnEarlierVersionLosesOnlyReplacedCodes(replacing: Bool, expected: [String]) throws {
        var here = start
        var there = start
        try here.addBackupCodes(.init(texts: "4444"), to: owner)
        _ = try there.edit(there.account("A"), at: 2) {
            $0.generator = try .totp(secret: $0.generator.secret, digits: 8)
        }
        try there.addBackupCodes(.init(texts: "5555"), to: there.owner("A"), replacing: replacing)
        var merged = here.merging(there)
        #expect(merged.purge(merged.accounts.trashed).count == 1)
        #expect(try merged.backupCodeTexts("A") == expected)
    }

    @Test(arguments: 0..<10)
    func noOrderOfMergesLosesACodeOrRevivesOne(seed: Int) throws {
        var random = SeededRandom(seed)
        var computers = [start, start, start]
        var added = Set(details.backupCodes.map(\.text))
        var spent: Set<Secret> = []
        for _ in 0..<40 {
            let index = random.number(0...2)
            switch random.number(0...2) {
            case 0:
                let codes = [BackupCode](
                    texts: "\(random.number(1000...1020))", "\(random.number(1000...1020))")
                try computers[index].addBackupCodes(codes, to: owner)
                added.formUnion(codes.map(\.text))
            case 1:
                if let code = try? computers[index].spendBackupCode(of: owner) { spent.insert(code.text) }
            default:
                computers[index].merge(random.pick(computers))
            }
        }
        let codes = computers.reduce(start) { $0.merging($1) }.backupCodes(of: owner)
        #expect(computers.reversed().reduce(start) { $0.merging($1) }.backupCodes(of: owner) == codes)
        #expect(Set(codes.map(\.text)) == added)
        #expect(Set(codes.filter(\.isUsed).map(\.text)) == spent)
    }
}
