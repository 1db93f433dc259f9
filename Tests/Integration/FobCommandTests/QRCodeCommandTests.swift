import FobLinux
import FobOTP
import FobTestSupport
import Foundation
import Testing

/// Reads and draws QR codes through the command line.
struct QRCodeCommandTests {
    let user: User

    init() throws { user = try User(with: User.steady) }

    /// Draws a QR code with qrencode, applies ImageMagick's options to it, and returns the image's path.
    func picture(_ text: String, _ treatment: String = "", as name: String = "code.png") throws -> String {
        let path = "\(user.scratch.path)/\(name)"
        try output(of: "sh", "-c", #"qrencode -s 5 -o - "$1" | convert - \#(treatment) "$0""#, path, text)
        return path
    }

    func scan(_ path: String) throws -> [String] {
        let outcome = try ChildProcess(["\(Path(User.program).parent)/fob-scan"], input: Path(path).bytes())
            .wait()
        return try #require(outcome.json(as: [String: Any].self)["texts"] as? [String], "\(outcome.output)")
    }

    func zbarimg(_ paths: String...) throws -> String {
        try run(["zbarimg", "--quiet", "--raw", "--nodbus"] + paths).text
    }

    @Test(.enabled(if: Corpus.isPresent, "FOB_CORPUS is not set"))
    func readsEveryPictureOfTheCorpus() throws {
        let records = try Corpus.records("qr/expected.json")
        #expect(records.count >= 17)
        for record in records {
            let name = try #require(record["file"] as? String)
            #expect(
                try scan("\(Corpus.path("qr/\(name)"))").sorted() == (record["texts"] as? [String])?.sorted(),
                "\(name)")
        }
    }

    @Test(arguments: [
        ("-channel RGB -negate", "dark.webp"), ("-trim", "tight.png"), ("-transparent white", "clear.png"),
        ("-channel RGB -negate +channel -transparent black", "light.png"),
        ("-background gray -rotate 23 -blur 0x1.2", "photo.jpg"), ("-flop", "mirror.gif"),
        ("-trim -sample 20%", "tiny.bmp"),
    ])
    func readsAwkwardPictures(treatment: String, name: String) throws {
        #expect(try scan(picture(User.github, treatment, as: name)) == [User.github])
    }

    @Test func addsEveryAccountInAPicture() throws {
        let others = try [
            picture(User.vpn, "-negate", as: "b.png"), picture("https://example.com", as: "c.png"),
        ]
        let outcome = try user.fob("add", picture(User.github, "\(others[0]) \(others[1]) +append"))
        #expect(outcome.errors.contains("a web link"))
        #expect(try user.listed().sorted() == ["GitHub", "Steady", "VPN"])
    }

    @Test func saysWhyAPictureHoldsNoAccount() throws {
        var cut = try Path(picture(User.vpn, "-strip")).bytes()
        cut.removeLast(cut.count / 2)
        // A whole GIF of 9,000 by 9,000, with one pixel drawn.
        let huge = try Secret(hex: "47494638396128232823800000000000ffffff2c00000000010001000002024401003b")
            .revealBytes()
        let cases: [(String, String)] = try [
            (picture("https://example.com/?token=1", as: "1.png"), "is a web link"),
            (picture("FIDO:/0123456789", as: "2.png"), "a passkey sign-in"),
            (
                picture("otpauth://totp/t:u?enrollment_tx_id=x&base_url=y", as: "3.png"),
                "Guardian push enrollment"
            ),
            (picture("x", "-blur 0x30", as: "4.png"), "no QR code"),
            ("\(user.scratch.file("5.png", bytes: cut))", "cut short"),
            ("\(user.scratch.file("6.jpg", "\0\0\0\u{18}ftypheic...."))", "does not read HEIC"),
            ("\(user.scratch.file("7.gif", bytes: huge))", "64 megapixels"),
        ]
        for (path, cause) in cases {
            for command in ["add", "import"] {
                let errors = try user.fob(command, path, status: 1).errors
                #expect(errors.contains(cause), "\(errors)")
                #expect(!errors.contains("token"), "\(errors)")
            }
        }
    }

    @Test func theExportedPartsOfAGoogleTransferImportInAnyOrder() throws {
        try user.fob("rm", "steady")
        try user.fob(
            "add", "-",
            input: (1...23).map {
                "otpauth://totp/Site\($0):me?secret=\(User.secret.dropLast($0 / 12 * 2))\(Array("ABCDEFGHIJKL")[$0 % 12])AAAAAAA"
            }.joined(separator: "\n"))
        try user.fob("export", "--format", "google", "--output", "\(user.scratch.path)/out.png")
        let parts = (1...3).map { "\(user.scratch.path)/out-\($0).png" }
        #expect(try zbarimg(parts[0]).hasPrefix("otpauth-migration://offline?data="))
        #expect(Path(parts[2]).permissions == 0o600)

        let other = try User(with: User.steady)
        #expect(
            try other.fob("import", parts[2], parts[0], "--dry-run", status: 5).errors.contains("Part 2 of 3")
        )
        try other.fob("import", parts[2], parts[0], parts[1], parts[0])
        #expect(try Array(other.exported().dropFirst()) == user.exported())

        let slow = try User(with: User.steady)
        try slow.fob("import", parts[2], status: 5)
        try slow.fob("add", parts[0], status: 5)
        #expect(try slow.fob("import", parts[1]).errors.contains("delete it here and on your phone"))
    }

    @Test func zbarimgReadsEveryWayOfDrawingACode() throws {
        let link = try user.fob("show", "steady", "--uri").text
        let base = "\(user.scratch.path)/drawn"
        try user.fob("qr", "steady", "--output", "\(base).png")
        try user.fob("qr", "steady", "--output", "\(base).svg")
        _ = try user.scratch.file(
            "sheet.svg",
            String(#require(user.fob("export", "--format", "html").output.firstMatch(of: /<svg.*<\/svg>/)).0))
        for svg in ["\(base).svg", "\(user.scratch.path)/sheet.svg"] {
            try output(of: "rsvg-convert", svg, "-o", "\(svg).png")
        }

        let lines = try user.fob("qr", "steady").text.split(separator: "\n")
        let rows = lines.flatMap { line in
            ["▀█", "▄█"].map { light in line.map { light.contains($0) ? "0" : "1" }.joined(separator: " ") }
        }
        let text = try user.scratch.file(
            "text.pbm", "P1 \(lines[0].count) \(rows.count)\n" + rows.joined(separator: "\n") + "\n")
        try output(of: "convert", "\(text)", "-sample", "600%", "\(text).png")

        let read = try zbarimg(
            "\(base).png", "\(base).svg.png", "\(user.scratch.path)/sheet.svg.png", "\(text).png")
        #expect(read == Array(repeating: link, count: 4).joined(separator: "\n"))
    }

    @Test(arguments: Desktop.Kind.allCases)
    func readsTheClipboardAndTheScreen(kind: Desktop.Kind) throws {
        let desktop = try Desktop(kind)
        let user = user.with(desktop.environment)
        #expect(try user.fob("add", "--clipboard", status: 1).errors.contains("empty"))
        #expect(try user.fob("add", "--screen", status: 1).errors.contains("no QR code"))
        try desktop.copy(User.vpn)
        try user.fob("add", "--clipboard")
        try desktop.copy(picture: picture(User.github))
        try user.fob("add", "--clipboard")

        let window = try desktop.openWindow(
            running: "qrencode -t ANSI -m 2 'otpauth://totp/Seen:me?secret=AAAAAAAABBBBBBBB'; sleep 60")
        try eventually("the code to be seen") { try user.start(["add", "--screen"]).wait().status == 0 }
        #expect(try user.listed() == ["Steady", "VPN", "GitHub", "Seen"])
        withExtendedLifetime((desktop, window)) {}
    }

    @Test(arguments: [(0, "Added GitHub"), (1, "not allowed"), (2, "cannot be captured")])
    func asksThePortalAndRemovesItsPicture(response: Int, result: String) throws {
        let bus = try PrivateBus()
        let path = try picture(User.github, as: "a screenshot.png")
        let environment = ["DBUS_SESSION_BUS_ADDRESS": bus.address]
        let portal = try ChildProcess(
            [peer("screenshot_portal.py"), "\(response)", path], environment: environment)
        try eventually("the portal: \(portal.errors)") { portal.output == "ready\n" }
        let outcome = try user.with(environment).start(["add", "--screen"]).wait()
        #expect(
            (outcome.output + outcome.errors).contains(result),
            "\(outcome.errors)")
        #expect(
            Path(path).isAbsent == (response == 0),
            "\(outcome.errors)")
        withExtendedLifetime((bus, portal)) {}
    }
}
