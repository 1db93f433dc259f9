import FobOTP
import FobTestSupport
import FobText
import FobVault
import Testing

struct AccountTests {
    @Test func aDuplicateIsDecidedBySecretAndNotByName() throws {
        var records = try Records([.totp("A")])
        let original = try records.account("A")
        let namesake = AccountDetails(issuer: "A", name: "me", generator: try .totp(secret: .random()))
        let renamed = AccountDetails(issuer: "Other", name: "", generator: original.generator)
        let results = try records.add([namesake, renamed, namesake], at: 2)
        #expect(
            results == [
                .added(results[0].id), .alreadyThere(original.id), .alreadyThere(results[0].id),
            ])
        #expect(records.accounts.active.map(\.generator) == [original.generator, namesake.generator])
    }

    @Test func addingAgainRestoresFromTheTrashAndNeverLowersACounter() throws {
        var records = try Records([.hotp("A", counter: 9)])
        let account = try records.account("A")
        try records.trash(account, at: 2)
        #expect(try records.add([.hotp("A")], at: 3) == [.restored(account.id)])
        #expect(records.accounts.active.map(\.generator.counter) == [9])
    }

    @Test func changingAParameterMakesANewRecordAtTheSamePosition() throws {
        var records = try Records([.totp("A", tags: ["x"]), .totp("B")])
        let old = try records.account("A")
        let new = try records.edit(old, at: 2) {
            $0.generator = try .totp(secret: $0.generator.secret, digits: 8)
        }
        #expect(new.id != old.id)
        #expect(new.generator.digits == 8)
        #expect(new.tags == ["x"])
        #expect(records.accounts.active.map(\.issuer) == ["A", "B"])
        #expect(records.accounts.trashed.map(\.generator) == [old.generator])
    }

    @Test func aCounterNeitherGoesBackNorWraps() throws {
        var records = try Records([.hotp("A", counter: .max)])
        let account = try records.account("A")
        #expect(thrownFailure { try records.spendCode(of: account) }?.code == .counterExhausted)
        #expect(
            thrownFailure { try records.edit(account, at: 2) { $0 = try .hotp("A") } }?.code
                == .counterLowered)
    }

    @Test func purgingActsOnlyOnTheTrashAndLeavesOnlyAFingerprint() throws {
        var records = try Records([.totp("A"), .totp("B")])
        let first = try records.account("A")
        let second = try records.account("B")
        try records.trash(first, at: 2)
        #expect(records.purge([first, second]).map(\.id) == [first.id])
        #expect(Array(records[.account, first.id].fields.keys) == ["purged"])
        #expect(PurgedSecrets(records).contains(first.generator))
        #expect(!PurgedSecrets(records).contains(second.generator))
    }

    @Test func movesAgreeWithAnArrayEvenWhenTheGapsRunOut() throws {
        var random = SeededRandom(6)
        var expected = ["A", "B", "C", "D", "E"]
        var records = try Records(expected.map { try .totp($0) })
        for round in 0..<200 {
            // The first 80 moves all go to the top, which uses up the gaps there.
            let from = round < 80 ? 4 : random.number(0...4)
            let to = round < 80 ? round % 2 : random.number(0...4)
            let moved = try records.account(expected[from])
            let anchor = try records.account(expected[to])
            try records.move(moved, from > to ? .before(anchor) : .after(anchor))
            expected.insert(expected.remove(at: from), at: to)
            #expect(records.accounts.active.map(\.issuer) == expected)
        }
    }

    @Test func restoringUndoesEditsButDropsNothing() throws {
        var records = try Records([
            .totp("Renamed"), .totp("Removed"), .totp("Purged"), .totp("Revived"), .hotp("Counted"),
        ])
        try records.trash(records.account("Revived"), at: 2)
        let backup = records
        _ = try records.edit(records.account("Renamed"), at: 3) { $0.issuer = "Wrong" }
        try records.trash(records.account("Removed"), at: 3)
        try records.trash(records.account("Purged"), at: 3)
        _ = try records.purge([records.account("Purged")])
        _ = try records.untrash(records.account("Revived"))
        _ = try records.spendCode(of: records.account("Counted"))
        _ = try records.add([.totp("Newer")], at: 3)
        let otherDevice = records

        records.restore(from: backup)
        #expect(
            records.accounts.active.map(\.issuer) == ["Renamed", "Removed", "Revived", "Counted", "Newer"])
        #expect(try records.account("Counted").generator.counter == 1)
        #expect(otherDevice.merging(records) == records, "a restore must win over the edits that it undoes")
    }

    @Test func anAccountOfAnUnknownTypeIsKeptAndCounted() throws {
        var records = try Records([.totp("A")])
        records[.account, .random()][text: "otp"] = "something new"
        let known = try #require(records[.account, records.account("A").id]["otp"])
        records[.account, .random()]["otp"] = Secret(known.revealBytes() + [1])
        #expect(records.accounts.active.map(\.ids.count) == [1])
        #expect(records.accounts.unreadableCount == 2)
    }

    @Test func refusesALongNoteAndTooManyAccounts() throws {
        var records = Records()
        var details = try AccountDetails.totp("A")
        details.note = String(repeating: "x", count: 65_537)
        let longNote = try #require(thrownFailure { try records.add([details], at: 1) })
        #expect(longNote.code == .limitExceeded)
        #expect(longNote.description.contains("note is longer than 65,536"))

        _ = try records.add((0..<Account.countLimit).map { try .totp("Site \($0)") }, at: 1)
        let tooMany = try #require(thrownFailure { try records.add([.totp("One more")], at: 1) })
        #expect(tooMany.code == .limitExceeded)
        #expect(tooMany.description.contains("at most 20,000"))
    }
}
