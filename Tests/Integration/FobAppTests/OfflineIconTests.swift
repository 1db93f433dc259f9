import FobAppModels
import FobIcons
import FobImages
import FobLinux
import FobOTP
import FobPrompts
import FobTestSupport
import FobText
import FobTransfer
import FobVault
import Testing

struct OfflineIconTests {
    private let scratch: ScratchFolder

    init() throws { scratch = try ScratchFolder() }

    private static func svg(_ body: String) -> String {
        #"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" viewBox="0 0 8 8">\#(body)</svg>"#
    }

    private static func square(_ color: String) -> String {
        svg(#"<rect width="8" height="8" fill="\#(color)"/>"#)
    }

    /// Zips a pack with the given files, and a `pack.json` that lists `icons`.
    private func zip(_ icons: KeyValuePairs<String, [String]>, files: [String: String]) throws -> Path {
        let entries: [JSON] = icons.map { ["filename": $0, "issuer": $1] }
        let definition: JSON = ["uuid": "c553f06f", "name": "Test Pack", "version": 1, "icons": entries]
        _ = try scratch.file("pack/pack.json", definition.text)
        for (name, text) in files { _ = try scratch.file("pack/\(name)", text) }
        try output(of: "env", "-C", "\(scratch.path)/pack", "zip", "-qr", "../pack.zip", ".")
        return scratch.path / "pack.zip"
    }

    @Test(
        arguments: [
            ("GitHub", [], "github"), ("github (work)", [], "github"), ("github.com", [], "github"),
            ("Code", ["www.github.com"], "github"), ("Battle.net", [], "blizzard"),
            ("Games", ["battle.net"], "blizzard"),
            ("Google", [], "google"), ("Google Drive", ["google.com"], "drive"),
            ("Git", [], nil), ("GitHub Fans", [], nil), ("Blog", ["me.github.io"], nil),
            ("A", ["github.example.com"], nil),
            ("A", ["github.xyz"], nil), ("Shared", [], nil), ("Missing", [], nil), ("", [], nil),
        ] as [(String, [String], String?)])
    func aPackGivesOnlyASureMatch(issuer: String, hosts: [String], picture: String?) throws {
        let file = try zip(
            [
                "a/Google Drive.svg": ["google", "shared"], "a/Google.svg": ["google", "shared"],
                "GitHub.svg": [],
                "b.svg": ["blizzard", "battle.net"], "../Missing.svg": ["missing"],
            ],
            files: [
                "a/Google Drive.svg": "drive", "a/Google.svg": "google", "GitHub.svg": "github",
                "b.svg": "blizzard",
            ])
        try IconPack.install(#require(try IconPack.Contents(readingIfIconPack: file)), in: scratch.path)
        let pack = try #require(IconPack(in: scratch.path))
        let location = pack.location(of: Brand(issuer: issuer, hosts: hosts))
        #expect(location.map { pack.picture(at: $0).revealText() } == picture)
    }

    @Test func aFileNameNeedNotBeASCII() throws {
        let script = """
            import json, sys, zipfile
            with zipfile.ZipFile(sys.argv[1], "w") as pack:
                pack.writestr("pack.json", json.dumps({"icons": [{"filename": "Caf\\u00e9.svg"}]}))
                pack.writestr("Caf\\u00e9.svg", "picture")
            """
        try output(of: "python3", "-c", script, "\(scratch.path)/pack.zip")
        #expect(try IconPack.Contents(readingIfIconPack: scratch.path / "pack.zip")?.icons.count == 1)
    }

    @Test func aPackWithoutUsableIconsIsRefused() throws {
        let huge = String(repeating: " ", count: IconPack.pictureSizeLimit + 1)
        let file = try zip(["a.svg": ["a"]], files: ["a.svg": huge])
        let message = try #require(errorMessage { try IconPack.Contents(readingIfIconPack: file) })
        #expect(message.contains("none of the icons"))
    }

    @Test(arguments: ["", "{}", "x\n", #"{"icons": {"a": "-1+5"}}"# + "\n"])
    func aDamagedPackIsIgnored(text: String) throws {
        _ = try scratch.file("icon-pack", text)
        #expect(IconPack(in: scratch.path) == nil)
    }

    @Test func anSVGCannotShowAnotherFile() throws {
        let other = try scratch.file("other.svg", Self.square("red"))
        let picture = Self.svg(
            #"<rect width="8" height="8" fill="blue"/><image width="8" height="8" xlink:href="file://\#(other)"/>"#
        )
        let bitmap = try #require(try IconClient.bitmap(of: Secret(picture.utf8)))
        #expect(bitmap[bitmap.width / 2, bitmap.height / 2] == (0, 0, 255, 255))
    }

    @Test(
        arguments: [
            ("Steam", [], "steam"), ("Signal", [], "org.signal.Signal"),
            ("Chat", ["example.com"], "com.example.Example"),
            ("Mail", [], nil), ("Google", ["google.com"], nil), ("Dropbox", [], nil),
        ] as [(String, [String], String?)])
    func theThemeGivesOnlyASureMatch(issuer: String, hosts: [String], name: String?) {
        let apps = ["steam", "org.signal.Signal", "com.example.Example", "mail", "com.google.Chrome"]
        let icon = Brand(issuer: issuer, hosts: hosts).themeIcon { name in
            apps.contains(name) ? Path("/icons/apps/\(name)") : Path("/icons/places/\(name)")
        }
        #expect(icon?.name == name)
    }

    @MainActor @Test func theOwnPictureComesFirstThenThePackThenTheTheme() async throws {
        let app = try await TestApp([.totp("Steam")])
        app.themeIcons = ["steam": try scratch.file("apps/steam.svg", Self.square("blue"))]
        let icons = try app.workspace.icons
        let account = try app.account("Steam")
        func waitForColor(_ color: Bitmap.Pixel) async throws {
            try await app.waitUntil { icons.bitmap(of: account).map { $0[48, 48] == color } ?? false }
        }
        try await waitForColor((0, 0, 255, 255))

        app.chosenPaths = [try zip(["Steam.svg": ["steam"]], files: ["Steam.svg": Self.square("red")])]
        let dialogs = try await app.answering("") {
            try await ImportCoordinator(app.workspace).chooseFiles("")
        }
        #expect(dialogs.map(\.text) == ["Test Pack, with 1 icon."])
        try await waitForColor((255, 0, 0, 255))

        try app.fixture.vault.update { $0.setIcon(Secret(Self.square("lime").utf8), of: account) }
        try await waitForColor((0, 255, 0, 255))

        try app.fixture.vault.update { $0.setIcon(nil, of: account) }
        await IconPackModel(controller: app.controller).remove()
        try await waitForColor((0, 0, 255, 255))
    }

    @Test func theCommandImportsAPackWithoutAVault() throws {
        let file = try zip(["A.svg": ["a"]], files: ["A.svg": Self.square("red")])
        let home = scratch.path / "home"
        try output(of: fobProgram, "import", "\(file)", "--dry-run", environment: ["FOB_HOME": "\(home)"])
        #expect(IconPack(in: home) == nil)
        try output(of: fobProgram, "import", "\(file)", environment: ["FOB_HOME": "\(home)"])
        #expect(IconPack(in: home)?.name == "Test Pack")
    }

    @Test(arguments: [
        ("Google", "Go"), ("GitLab", "GL"), ("GitHub", "GH"), ("Amazon Web Services", "AW"), ("npm", "Np"),
        ("1Password", "1P"), ("OVH", "OV"), ("X", "X"), ("図書館", "図"), ("me@example.org", "Me"), ("…", "#"),
    ])
    func initialsHaveTwoLetters(issuer: String, initials: String) {
        #expect(Monogram(issuer: issuer, name: "").initials == initials)
    }

    @Test func noTwoIssuersOfSixtyAccountsLookAlike() throws {
        let issuers = Set(try [AccountDetails].sixty().map(\.issuer))
        try #require(issuers.count > 40)
        let monograms = issuers.map { Monogram(issuer: $0, name: "") }
        #expect(Set(monograms.map { "\($0.initials.lowercased()) \($0.colorIndex)" }).count == issuers.count)
        #expect(Set(monograms.map(\.colorIndex)).count >= Monogram.colors.count - 2)
        #expect(
            Set(["Google", "GitLab", "GitHub"].map { Monogram(issuer: $0, name: "").colorIndex }).count == 3)
    }
}
