import FobOTP
import FobTestSupport
import FobVault
import Testing

struct MergeTests {
    static let laterKind = RecordKind("from a later release", flags: .init(rawValue: 0x40))

    /// One random edit of the kinds that users make.
    static func edit(_ records: inout Records, random: inout SeededRandom) throws {
        let (active, trashed) = (records.accounts.active, records.accounts.trashed)
        let (text, time) = (random.awkwardText(), UInt64(random.number(1...1000)))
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
            var pile = (devices + (0..<8).map { _ in random.pick(history) }).shuffled(using: &random)
            while pile.count > 1 {
                let last = pile.removeLast()
                pile[random.number(0...pile.count - 1)].merge(last)
            }
            #expect(pile[0] == expected)
        }
        let kept = Set(expected.accounts.all.map(\.generator.secret))
        for account in history.flatMap(\.accounts.all) {
            #expect(
                kept.contains(account.generator.secret) || PurgedSecrets(expected).contains(account.generator)
            )
        }
    }

    /// Merges what two devices did to the same account while apart.
    func apart(
        _ entry: AccountDetails, _ first: (inout Records, Account) throws -> Void,
        _ second: (inout Records, Account) throws -> Void
    ) throws -> AccountList {
        let base = try Records([entry])
        var (one, two) = (base, base)
        try first(&one, base.account(entry.issuer))
        try second(&two, base.account(entry.issuer))
        return one.merging(two).accounts
    }

    @Test func differentFieldsBothTagsAndBothNotesSurvive() throws {
        let merged = try apart(.totp("A")) {
            _ = try $0.edit($1, at: 2) { ($0.issuer, $0.note, $0.tags) = ("B", "one", ["x"]) }
        } _: {
            _ = try $0.edit($1, at: 2) { ($0.name, $0.note, $0.tags) = ("you", "two", ["y"]) }
        }
        let account = try #require(merged.active.first)
        #expect(account.label == "B (you)" && account.tags == ["x", "y"])
        #expect(["one\n\ntwo", "two\n\none"].contains(account.note))
    }

    @Test func anEditAgainstARemovalEndsInTheTrash() throws {
        let merged = try apart(.totp("A")) {
            try $0.trash($1, at: 2)
        } _: {
            _ = try $0.edit($1, at: 2) { $0.name = "new" }
        }
        #expect(merged.trashed.map(\.name) == ["new"])
    }

    @Test func aPurgeWins() throws {
        let merged = try apart(.totp("A")) {
            try $0.trash($1, at: 2)
            _ = $0.purge($0.accounts.trashed)
        } _: { records, account in
            for name in ["1", "2", "3"] { _ = try records.edit(account, at: 2) { $0.name = name } }
        }
        #expect(merged.all.isEmpty)
    }

    @Test func countersTakeTheHighest() throws {
        let merged = try apart(.hotp("A")) {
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
        #expect(records.accounts.active.isEmpty && records.accounts.trashed.count == 1)
    }

    @Test func accountsThatShareAnHOTPSecretShareItsCounterEvenPastAPurge() throws {
        var records = try Records([.hotp("A", counter: 2)]).merging(Records([.hotp("B", counter: 5)]))
        try records.trash(records.account("B"), at: 2)
        _ = records.purge(records.accounts.trashed)
        #expect(try records.spendCode(of: records.account("A")).code == "254676")
    }
}
