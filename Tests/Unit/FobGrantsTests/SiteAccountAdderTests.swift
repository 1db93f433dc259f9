import FobGrants
import FobOTP
import FobPrompts
import FobTestSupport
import FobText
import FobVault
import Testing

struct SiteAccountAdderTests {
    /// The secret of RFC 4226.
    private static let key = "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ"
    private static let link = "otpauth://hotp/Forum:zoe?secret=\(key)&counter=0"
    private static let otherLink = "otpauth://totp/Other:zoe?secret=JBSWY3DPEHPK3PXP"

    let test: TestVault

    init() throws { test = try TestVault() }

    private func add(_ offer: PageOffer, at host: String = "www.forum.example", answers: Int...) throws
        -> (code: String?, asked: [ConsentRequest])
    {
        let visit = try SiteVisit(host, in: test, answers: answers)
        return (try visit.add(offer), visit.asked)
    }

    @Test func nothingIsStoredWithoutConsent() throws {
        #expect(try add(PageOffer(qrTexts: [Self.link])).code == nil)
        #expect(try test.accounts().isEmpty)
    }

    @Test func theAccountIsStoredAndLinkedBeforeItsFirstCodeIsOffered() throws {
        #expect(
            try add(PageOffer(qrTexts: ["https://forum.example/app", Self.link]), answers: 0).code == nil)
        #expect(try test.accounts().map(\.sites.texts) == [["forum.example"]])
        let again = try add(PageOffer(links: [Self.link]), answers: 0, 0)
        #expect(again.asked.last?.title == "Fob Already Has This Account")
        #expect(again.code == "755224", "The declined code was not spent")
    }

    @Test func theUserCanLeaveItUnlinked() throws {
        _ = try add(PageOffer(chosen: Self.link, qrTexts: [Self.otherLink]), answers: 1)
        #expect(try test.accounts().map(\.label) == ["Forum (zoe)"])
        #expect(try test.accounts().flatMap(\.sites).isEmpty)
    }

    @Test func aSelectedKeyGetsTheParametersOfItsOwnQRCode() throws {
        let offer = PageOffer(chosen: Self.key.lowercased(), qrTexts: [Self.otherLink, Self.link])
        #expect(try add(offer, answers: 0, 0).code == "755224")
    }

    @Test(arguments: [
        "Scan this picture with your app", String(Self.key.dropFirst(3)), String(Self.key.dropLast(8)),
    ])
    func aSloppySelectionAddsNoWrongSecret(selection: String) throws {
        let offer = PageOffer(chosen: selection, qrTexts: [Self.link], keys: [Self.key])
        #expect(try add(offer, answers: 0, 0).code == "755224")
    }

    @Test func severalQRCodesAreAChoice() throws {
        _ = try add(PageOffer(chosen: "Scan", qrTexts: [Self.link, Self.otherLink, Self.link]), answers: 1)
        #expect(try test.accounts().map(\.label) == ["Other (zoe)"])
    }

    @Test func aBareKeyIsNamedAfterTheSite() throws {
        _ = try add(PageOffer(keys: ["JBSW Y3DP EHPK 3PXP", "JBSWY3DPEHPK3PXP"]), answers: 0)
        #expect(try test.accounts().map(\.label) == ["forum.example"])
    }

    @Test func fobDoesNotGuessAmongKeys() {
        let message = errorMessage { try add(PageOffer(keys: [Self.key, "JBSWY3DPEHPK3PXP"]), answers: 0) }
        #expect(message?.contains("several texts") == true)
        #expect(errorMessage { try add(PageOffer(), answers: 0) }?.contains("no QR code") == true)
    }

    @Test func aLinkThatCannotBeUsedIsNotReplacedByItsBareKey() throws {
        let offer = PageOffer(qrTexts: [Self.link + "&algorithm=ROT13"], keys: [Self.key])
        #expect(errorMessage { try add(offer, answers: 0) } != nil)
        #expect(try test.accounts().isEmpty)
    }

    @Test func anImitationGetsAWarning() throws {
        #expect(try add(PageOffer(links: [Self.link]), at: "f0rum.example").asked.map(\.style) == [.warning])
    }
}
