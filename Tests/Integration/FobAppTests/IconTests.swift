import FobIcons
import FobImages
import FobTestSupport
import FobVault
import Glibc
import Testing

struct IconTests {
    @Test(arguments: [
        ("GitHub", "", "github.com"), ("Bücherei Nord", "", "buchereinord.com"),
        ("Forum (example.org)", "", "example.org"),
        ("GitHub", "https://Code.Example.org/login", "code.example.org"), ("", "", nil), ("図書館", "", nil),
        ("10.0.0.1", "", nil),
        ("printer.local", "", nil), ("a/b", "", nil), ("me@example.org", "", nil), ("A", "localhost", nil),
        ("A", "example.org:22", nil),
    ])
    func theHostComesFromTheWebsiteOrTheIssuer(issuer: String, website: String, host: String?) {
        #expect(IconSite(issuer: issuer, name: "me@provider.example", website: website)?.host == host)
    }

    @Test(
        arguments: [
            ([], "acme.com"), (["a.example", "login.acme.org"], "login.acme.org"),
            (["10.0.0.1", "b.example"], "b.example"),
            (["ssh://bastion.example"], nil), (["nas.local"], nil),
        ] as [([String], String?)])
    func aDomainIsGuessedOnlyForAnAccountWithoutSites(sites: [String], host: String?) throws {
        #expect(try IconSite(issuer: "Acme", name: "me", sites: sites.map { try Site($0) })?.host == host)
    }

    @Test func onlyAFlatBackgroundThatReachesTheEdgeIsErased() {
        let ring = Bitmap(width: 9, height: 9) { x, y in
            max(abs(x - 4), abs(y - 4)) == 2 ? (200, 0, 0, 255) : (255, 250, 255, 255)
        }
        let erased = ring.withoutBackground
        #expect([erased[0, 0], erased[1, 4], erased[2, 4], erased[4, 4]].map(\.alpha) == [0, 0, 255, 255])
        let gradient = Bitmap(width: 9, height: 9) { x, _ in (UInt8(x * 30), 0, 0, 255) }
        #expect(gradient.withoutBackground == gradient)
        let blank = Bitmap(width: 2, height: 2) { _, _ in (9, 9, 9, 255) }
        #expect(blank.withoutBackground == blank)
    }

    @Test func aChosenImageIsScaledDown() throws {
        let scratch = try ScratchFolder()
        let file = try scratch.file(
            "logo.svg",
            #"<svg xmlns="http://www.w3.org/2000/svg" width="400" height="200"><rect width="400" height="200" fill="red"/></svg>"#
        )
        let bitmap = try #require(try IconClient.bitmap(of: IconClient.icon(from: file)))
        #expect(bitmap.width == 96)
        #expect(bitmap.height == 48)
        #expect(bitmap[50, 20] == (255, 0, 0, 255))
    }

    @Test func aFileThatIsNotAnImageIsRejected() throws {
        let scratch = try ScratchFolder()
        let file = try scratch.file("notes.txt", "words")
        let message = try #require(errorMessage { try IconClient.icon(from: file) })
        #expect(message.contains("not a picture"))
    }

    /// The contrast ratio is computed as WCAG 2 defines it.
    @Test(arguments: Monogram.colors)
    func whiteTextHasEnoughContrastOnEveryMonogramColor(color: UInt32) {
        let luminanceParts = zip([16, 8, 0], [0.2126, 0.7152, 0.0722]).map { shift, weight in
            weight * pow((Double(color >> UInt32(shift) & 255) / 255 + 0.055) / 1.055, 2.4)
        }
        #expect(1.05 / (luminanceParts.reduce(0, +) + 0.05) >= 4.5)
    }
}
