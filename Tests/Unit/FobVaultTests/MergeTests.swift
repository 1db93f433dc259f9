import FobOTP
import FobTestSupport
import FobVault
import Testing

struct MergeTests {
    static let laterKind = RecordKind("from a later release", flags: .init(rawValue: 0x40))

    /// Makes one random edit of a kind that users make.
    static func edit(_ records: inout Records, random: inout SeededRandom) throws {
        let active = records.accounts.active
        let trashed = records.accounts.trashed
        let text = random.awkwardText()
        let time = UInt64(random.number(1...1000))
        switch random.number(0...10) {
        case 1 where !active.isEmpty: _ = try records.edit(random.pick(active), at: time) { $0.name = text }
        case 2 where !active.isEmpty: _ = try records.edit(random.pick(active), at: time) { $0.note = text }
        case 3 where !active.isEmpty:
            _ = try records.edit(random.pick(active), at: time) { $0.tags = [text, "x"] }
        case 4 where !active.isEmpty: try records.trash(random.pick(active), at: time)
        case 5 where !trashed.isEmpty: _ = try records.untrash(random.pick(trashed))
        case 6 where !trashed.isEmpty: _ = records.purge([random.pick(trashed)])
        case 7 where !active.isEmpty: try records.move(random.pick(active), .before(random.pick(active)))
        case 8 where !active.isEmpty: _ = try? records.spendCode(of: random.pick(active))
        case 9: records[laterKind, .only][text: "field \(random.number(1...2))"] = text
        default: _ = try records.add([random.accountDetails()], at: time)
        }
    }

    @Test(arguments: 0..<25)
    func anyOrderAndAnyRepetitionGiveTheSameResult(seed: Int) throws {
        var random = SeededRandom(seed)
        var devices = [Records](repeating: try Records([.totp("A"), .hotp("B")]), count: 4)
        var history = devices
        for _ in 0..<60 {
            let device = random.number(0...3)
            if random.number(0...4) == 0 { devices[device].merge(random.pick(history)) }
            try Self.edit(&devices[device], random: &random)
            history.append(devices[device])
        }
        let expected = devices.reduce(Records()) { $0.merging($1) }
        for _ in 0..<5 {
            var copies = (devices + (0..<8).map { _ in random.pick(history) }).shuffled(using: &random)
            while copies.count > 1 {
                let last = copies.removeLast()
                copies[random.number(0...copies.count - 1)].merge(last)
            }
            #expect(copies[0] == expected)
        }
        let kept = Set(expected.accounts.all.map(\.generator.secret))
        for account in history.flatMap(\.accounts.all) {
            #expect(
                kept.contains(account.generator.secret) || PurgedSecrets(expected).contains(account.generator)
            )
        }
    }

    /// Merges what two devices did to the same account before they synced.
    func mergingConcurrentEdits(
        _ details: AccountDetails, _ first: (inout Records, Account) throws -> Void,
        _ second: (inout Records, Account) throws -> Void
    ) throws -> AccountList {
        let base = try Records([details])
        var one = base
        var two = base
        try first(&one, base.account(details.issuer))
        try second(&two, base.account(details.issuer))
        return one.merging(two).accounts
    }

    @Test func differentFieldsBothTagsAndBothNotesSurvive() throws {
        let merged = try mergingConcurrentEdits(.totp("A")) {
            _ = try $0.edit($1, at: 2) { details in
                details.issuer = "B"
                details.note = "one"
                details.tags = ["x"]
            }
        } _: {
            _ = try $0.edit($1, at: 2) { details in
                details.name = "you"
                details.note = "two"
                details.tags = ["y"]
            }
        }
        let account = try #require(merged.active.first)
        #expect(account.label == "B (you)")
        #expect(account.tags == ["x", "y"])
        #expect(["one\n\ntwo", "two\n\none"].contains(account.note))
    }

    @Test func anEditAgainstARemovalEndsInTheTrash() throws {
        let merged = try mergingConcurrentEdits(.totp("A")) {
            try $0.trash($1, at: 2)
        } _: {
            _ = try $0.edit($1, at: 2) { $0.name = "new" }
        }
        #expect(merged.trashed.map(\.name) == ["new"])
    }

    @Test func aPurgeWinsOverAnyNumberOfEdits() throws {
        let merged = try mergingConcurrentEdits(.totp("A")) {
            try $0.trash($1, at: 2)
            _ = $0.purge($0.accounts.trashed)
        } _: { records, account in
            for name in ["1", "2", "3"] { _ = try records.edit(account, at: 2) { $0.name = name } }
        }
        #expect(merged.all.isEmpty)
    }

    @Test func countersTakeTheHighest() throws {
        let merged = try mergingConcurrentEdits(.hotp("A")) {
            $0.raiseCounter(of: $1.generator.secret, to: 7)
        } _: { records, account in
            for _ in 1...3 { _ = try records.spendCode(of: account) }
        }
        #expect(merged.active.map(\.generator.counter) == [7])
    }

    @Test func theSameImportOnTwoDevicesIsOneAccount() throws {
        var records = try Records([.totp("A", tags: ["x"])]).merging(Records([.totp("A", tags: ["y"])]))
        #expect(records.accounts.active.map(\.tags) == [["x", "y"]])
        _ = try records.edit(records.account("A"), at: 2) { $0.name = "renamed" }
        #expect(records.accounts.active.map(\.name) == ["renamed"])
        try records.trash(records.account("A"), at: 3)
        #expect(records.accounts.active.isEmpty)
        #expect(records.accounts.trashed.count == 1)
    }

    @Test func accountsThatShareAnHOTPSecretShareItsCounterEvenPastAPurge() throws {
        var records = try Records([.hotp("A", counter: 2)]).merging(Records([.hotp("B", counter: 5)]))
        try records.trash(records.account("B"), at: 2)
        _ = records.purge(records.accounts.trashed)
        #expect(try records.spendCode(of: records.account("A")).code == "254676")
    }
}
