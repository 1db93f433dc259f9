import FobAccounts
import FobLinux
import FobOTP
import FobTestSupport
import FobVault
import Testing

@testable import FobLucky

@MainActor struct CollectionTests {
    private let test: TestVault
    private let account: Account
    /// A time at which the account's code is 747474.
    private let time: UnixTime = 1_700_025_750

    init() throws {
        test = try TestVault([
            AccountDetails(
                issuer: "GitHub", name: "me", generator: .totp(secret: Secret(base32: "JBSWY3DPEHPK3PXP")))
        ])
        account = try test.accounts()[0]
        test.advanceClock(by: Double(time - test.now))
    }

    private func caught() throws -> [String] {
        try LuckyCollection(test.vault.records()).pages.flatMap { page in
            page.collectedCodes.map { "\(page.kind.name) \($0.code) \($0.time) \($0.accountLabel)" }
        }
    }

    private func fetch(at time: UnixTime, preferences: LuckyPreferences = LuckyPreferences()) throws
        -> String?
    {
        try test.vault.collectIfLucky(
            test.vault.takeCode(of: account, at: time), of: account, preferences: preferences)?.name
    }

    @Test func onlyACurrentCodeOfAChosenKindIsCaughtAndOnlyOnce() throws {
        var none = LuckyPreferences()
        none.set(PatternKind.matching("rare"), chosen: false)
        #expect(try fetch(at: time, preferences: none) == nil)
        test.advanceClock(by: -1)
        #expect(try fetch(at: time) == nil)
        #expect(try caught() == [])
        test.advanceClock(by: 11)
        #expect(try fetch(at: test.now) == "repeated-twos")
        let status = test.store.path.status
        #expect(try fetch(at: test.now + 1) == "repeated-twos")
        #expect(test.store.path.status == status)
        #expect(try caught() == ["repeated-twos 747474 1700025750 GitHub (me)"])
    }

    @Test func twoComputersThatCatchOneCodeKeepOne() throws {
        var here = try test.vault.records()
        var there = try test.vault.records()
        let match = LuckyMatch(
            code: "000730", kind: try kind("fine-structure"), time: 60, account: account)
        here.collect(match)
        there.collect(match)
        there.collect(LuckyMatch(code: "0000730", kind: try kind("quads"), time: 60, account: account))
        #expect(
            LuckyCollection(here.shared.merging(there.shared)).pages.flatMap(\.collectedCodes).map(\.code)
                == [
                    "000730", "0000730",
                ])
    }

    @Test func aLinkCollectsOnlyWhatWasJustShown() throws {
        #expect(
            ["checkem://747474", "CHECKEM://747474/", "fob://collect/747474", "fob://other/747474"].map(
                CollectLink.code) == ["747474", "747474", "747474", nil])
        #expect(
            errorMessage { try test.vault.collect(recentCode: "324550") }?.contains("not a lucky code")
                == true)
        #expect(
            errorMessage { try test.vault.collect(recentCode: "121212") }?.contains(
                "None of your time-based accounts")
                == true)
        test.advanceClock(by: -1)
        #expect(
            errorMessage { try test.vault.collect(recentCode: "747474") } != nil,
            "A link must not reveal a future code.")
        test.advanceClock(by: 331)
        #expect(errorMessage { try test.vault.collect(recentCode: "747474") } != nil)
        #expect(try caught() == [])
        test.advanceClock(by: -1)
        #expect(try test.vault.collect(recentCode: "747474").isNew)
        #expect(try !test.vault.collect(recentCode: "747474").isNew)
        #expect(try caught().count == 1)
    }

    @Test func aClickWaitsForTheKeyWithoutItsCode() throws {
        for time in [time, time - 30, 1_700_213_340] {
            try LuckyNotification(
                validity: time..<time + 30, code: "747474", accountLabel: "GitHub", accountID: account.id
            )
            .recordClick(in: test.store.folder)
        }
        let file = test.store.folder / "device.json"
        #expect(try !file.text().contains("747474"))
        #expect(try !file.text().contains("GitHub"))
        try test.vault.collectClicks()
        #expect(try caught() == ["repeated-twos 747474 1700025750 GitHub (me)"])
        #expect(try !file.text().contains("clicks"))
    }
}
