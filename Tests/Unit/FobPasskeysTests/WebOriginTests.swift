import FobText
import FobWebAuthn
import Testing

struct WebOriginTests {
    /// These hosts have four labels among them: a, b, c and d.
    private let fourLabels = ["a.com", "a.co.uk", "b.com", "c.com", "com", "d.com"]

    private func isRelated(listing hosts: [String]) throws -> Bool {
        let document: JSON = ["origins": hosts.map { "https://" + $0 }]
        return try WebOrigin("https://shop.example.de").isRelated(byDocument: Array(document.text.utf8))
    }

    @Test func theFifthLabelOfADocumentCounts() throws {
        #expect(try isRelated(listing: fourLabels + ["shop.example.de"]))
    }

    @Test func theSixthLabelOfADocumentIsIgnored() throws {
        #expect(try !isRelated(listing: fourLabels + ["e.com", "shop.example.de"]))
    }

    @Test func aLabelThatCameEarlierCountsAfterTheLimit() throws {
        #expect(try isRelated(listing: ["example.com"] + fourLabels + ["e.com", "shop.example.de/"]))
    }

    @Test func aRelatedOriginMustMatchInHostAndPort() throws {
        #expect(try !isRelated(listing: ["example.de", "shop.example.de:8"]))
    }

    @Test func aFinalDotDoesNotHideAPublicSuffix() throws {
        #expect(try !WebOrigin("https://a.com.").owns("com."))
        #expect(try WebOrigin("https://a.b.com.").owns("b.com."))
    }
}
