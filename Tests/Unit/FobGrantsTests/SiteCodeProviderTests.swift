import FobGrants
import FobOTP
import FobPrompts
import FobTestSupport
import FobText
import FobVault
import Testing

struct SiteCodeProviderTests {
    let test: TestVault

    init() throws {
        test = try TestVault([
            .totp("Other"), .totp("Shop").with(sites: ["https://ours.shop.example/login"]), .hotp("PayPal"),
        ])
    }

    private func fill(_ host: String, hasField: Bool = true, answers: Int...) throws
        -> (code: String?, asked: [ConsentRequest])
    {
        let visit = try SiteVisit(host, in: test, hasField: hasField, answers: answers)
        return (try visit.code(), visit.asked)
    }

    private func sites(_ issuer: String) throws -> [String] {
        try test.vault.records().account(issuer).sites.texts
    }

    @Test func anAccountsSiteIsFilledWithoutAsking() throws {
        let result = try fill("ours.shop.example")
        #expect(try result.code == test.accounts()[1].generator.code(at: test.now))
        #expect(result.asked.isEmpty)
    }

    @Test func aLookAlikeGetsAWarningAndNoLink() throws {
        let result = try fill("ours.sh0p.example", answers: 1)
        #expect(result.code == nil)
        #expect(result.asked.last?.title == "This Is Not the Account's Site")
        #expect(result.asked.last?.style == .warning)
        #expect(try sites("Shop") == ["https://ours.shop.example/login"])
    }

    @Test func anotherHostOfTheDomainIsSuggestedAndOnlyThatHostIsLinked() throws {
        let options = try #require(fill("login.shop.example", answers: 0).asked.first).options
        #expect(options.filter(\.isSuggested).map(\.label) == ["Shop (me, linked to ours.shop.example)"])
        #expect(try sites("Shop") == ["login.shop.example", "https://ours.shop.example/login"])
    }

    @Test func anAccountWithoutSitesIsLinkedToTheDomain() throws {
        #expect(try fill("login.other.example", answers: 0).code != nil)
        #expect(try sites("Other") == ["other.example"])
    }

    @Test func theIssuersOwnDomainSuggestsItAndOnlyThatDomainIsStored() throws {
        let result = try fill("www.paypal.de", answers: 2)
        #expect(result.asked.map { $0.options.filter(\.isSuggested).map(\.title) } == [["PayPal"]])
        #expect(result.code == "755224")
        #expect(try sites("PayPal") == ["paypal.de"])
    }

    @Test func anImitationIsWarnedOfOnFirstUseAndSpendsNoCounter() throws {
        let refused = try fill("paypa1.com", answers: 2)
        #expect(refused.asked.map(\.style) == [.expected, .warning])
        #expect(refused.asked.flatMap(\.options).allSatisfy { !$0.isSuggested })
        #expect(refused.code == nil)
        #expect(try fill("paypa1.com", answers: 2, 0).code == "755224")
        #expect(try sites("PayPal").isEmpty)
        // The account that was just used is now the first.
        #expect(try fill("paypa1.com", answers: 0, 1).code == "287082")
        #expect(try sites("PayPal") == ["paypa1.com"])
    }

    @Test func copyingLinksNothingAndStillWarns() throws {
        #expect(
            try fill("sh0p.example", hasField: false, answers: 1).asked.last?.confirmLabel
                == "Copy Once Anyway")
        #expect(try fill("news.example", hasField: false, answers: 0).code != nil)
        #expect(try sites("Other").isEmpty)
    }
}
