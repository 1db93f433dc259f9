import FobBroker
import FobTestSupport
import FobText
import Foundation
import Testing

let clientID = "0f8fad5b-d9cb-469f-a165-70867728950e"

/// A valid request URL with some parameters changed. A `nil` value removes the parameter.
func link(_ changes: [String: String?] = [:]) -> String {
    let usual: [String: String?] = [
        "client_id": clientID, "client_app": "My VPN", "client_detail": "work",
        "x-success": "vpn://done/code?n=1",
        "x-error": "vpn://error", "x-cancel": "vpn://cancel",
    ]
    return "fob://x-callback-url/fetch-code?"
        + usual.merging(changes) { $1 }.compactMap { name, value in
            value.map { "\(name)=\(PercentCoding.encode($0))" }
        }
        .sorted().joined(separator: "&")
}

struct FetchCodeURLTests {
    static let refusals: [(String, String)] =
        [
            (link(["client_id": nil]), "no client_id"), (link(["client_app": nil]), "no client_app"),
            (link(["x-success": nil]), "no x-success"), (link(["client_app": " "]), "app's name"),
            (link(["client_app": String(repeating: "a", count: 101)]), "longer than 100"),
            (link(["client_detail": "a" + String(repeating: "\u{301}", count: 100)]), "longer than 100"),
            (link(["client_secret": String(repeating: "a", count: 101)]), "longer than 100"),
            (link(["x-success": "vpn://" + String(repeating: "a", count: 2048)]), "longer than 2,048"),
            (link(["x-source": String(repeating: "a", count: 40_000)]), "longer than 32 KiB"),
            (link(["x-error": "other://error"]), "same app or site"),
            (link(["x-cancel": "https://example.com"]), "same app or site"),
            (
                link(["x-success": "https://a.example/", "x-cancel": nil, "x-error": "https://b.example/"]),
                "same app or site"
            ),
            (
                link(["x-success": "https://a.example/", "x-cancel": nil, "x-error": "https://a.example:8/"]),
                "same app or site"
            ),
            (link(["x-error": "file:///etc/passwd"]), "cannot use file:"),
            (link(["x-cancel": "javascript:alert(1)"]), "cannot use javascript:"),
            (link(["x-error": "vpn://error?errorCode=0"]), "already has 'errorCode'"),
            (link(["x-success": "vpn://done?c%6Fde=1"]), "already has 'code'"),
            (link() + "#fragment", "must be fob://"),
            (link().replacing("fetch-code", with: "other"), "must be fob://"),
            (link().replacing("-url/", with: "-url.example/"), "must be fob://"),
            (link() + "&a=\n", "must be fob://"),
        ]
        + [
            "", "42", String(clientID.dropLast()), clientID.replacing("-", with: ""), "{\(clientID)}",
            clientID.replacing("0f", with: "0g"), clientID.replacing("0f8", with: "０"),
        ]
        .map { (link(["client_id": $0]), "must be a UUID") }
        + ["client_id", "client_app", "client_detail", "x-success", "x-error", "x-cancel"].map {
            (link() + "&\($0)=a", "\($0) is given twice")
        }
        + [(link(["client_secret": "a"]) + "&client%5Fsecret=a", "client_secret is given twice")]
        + ["a\nb", "a\0", "\u{1B}[2J", "\u{202E}evil", "a\u{2028}", "\u{9B}"].flatMap { text in
            ["client_app", "client_detail", "client_secret"].map {
                (link([$0: text]), "control or formatting")
            }
        }
        + [
            "file:///tmp/a", "FILE:/a", "javascript:alert(1)", "JavaScript://a/%0Aalert(1)",
            "data:text/html,a",
            "smb://host/a", "fob://x-callback-url/a",
            "swiftotp-callback://a", "otpauth://totp/a", "checkem://1", "http://example.com/",
            "http://127.0.0.1.example.com/", "http://localhost.example.com/",
            "http://0127.0.0.1/", "http://127.1/",
        ].map { (link(["x-success": $0]), "cannot use") }
        + [
            "", "done", "/done", " javascript:a", "java\tscript:a", "https:example.com", "https:///a",
            "https://good.example@evil.example/",
            "http://localhost:80@evil.example/", "https://good.example\\@evil.example",
            "https://ex%61mple.com/", "https://bücher.example/",
            "https://example.com:99999/", "https://example.com:+1/", "vpn://a b", "vpn://a/\"", "-vpn://a",
            "https://" + String(repeating: "a.", count: 130),
            "http://[::1]x/",
        ].map { (link(["x-success": $0]), "must be a whole URL") }

    @Test func malformedRequestsAreRefusedByName() {
        for (url, cause) in Self.refusals {
            #expect(
                errorMessage { try FetchCodeRequest(url: url) }?.contains(cause) == true,
                "\(url.prefix(300)): \(cause)")
        }
    }

    @Test(arguments: [
        ("https://Example.com:443", "https://example.com/"),
        ("http://127.0.0.2:8080/a?b#c", "http://127.0.0.2:8080/a#c"),
        ("http://[::1]:80/", "http://[::1]/"), ("http://localhost/", "http://localhost/"),
        ("VPN://", "vpn://"),
        ("org.example.app:/done?a", "org.example.app:/done"),
    ])
    func destinationsAreNormalized(url: String, destination: String) throws {
        #expect(
            try FetchCodeRequest(clientID: clientID, app: "A", success: url).success.destination
                == destination)
    }

    @Test func swiftOTPsSpellingIsTheSameRequest() throws {
        let theirs = link(["client_id": clientID.uppercased(), "x-source": "A"]).replacing(
            "fob:", with: "swiftotp-callback:")
        #expect(try FetchCodeRequest(url: theirs) == FetchCodeRequest(url: link()))
        #expect(try FetchCodeRequest(url: link(["client_app": "%41+"])).app == "%41+")
    }

    @Test func repliesKeepTheQueryAndGoBeforeTheFragment() throws {
        let request = try FetchCodeRequest(
            clientID: clientID, app: "A", secret: "hush", success: "vpn://a?b=c+d#e", error: "vpn:f?")
        #expect(
            request.url(for: .code("1", secret: "+/= "))
                == "vpn://a?b=c+d&code=1&client_secret=%2B%2F%3D%20#e")
        #expect(request.url(for: .failure(.noCode, message: "é")) == "vpn:f?errorCode=3&errorMessage=%C3%A9")
        #expect(request.url(for: .cancelled) == nil)
        for forged in [
            "vpn://a?code=1#e", "vpn://a?b=x&code=1#e", "vpn://z?b=c+d&code=1#e", "vpn://a?b=c+d#e",
            "vpn://a?b=c+d&code=1&code=2#e", "",
        ] {
            #expect(throws: FetchCodeError.self) { try request.reply(from: forged) }
        }
        var dumped = "\(request)"
        dump(request, to: &dumped)
        #expect(!dumped.contains("hush"))
    }

    @Test(arguments: 0..<4) func requestsAndRepliesSurviveTheirURLs(seed: Int) throws {
        var random = SeededRandom(seed)
        func plain() -> String {
            String(
                String.UnicodeScalarView(random.awkwardText().unicodeScalars.filter { !$0.isControlOrFormat })
            )
        }
        for _ in 0..<200 {
            let origin = random.pick([
                "vpn:", "vpn://", "a.b+c://host", "https://example.com", "http://[::1]:9",
            ])
            func callback() -> String {
                origin + random.pick(["", "/", "/a%20b"])
                    + random.pick(["", "?", "?s=\(PercentCoding.encode(plain()))&t"])
                    + random.pick(["", "#f?g"])
            }
            let id = FetchCodeRequest.newClientID()
            let app = "a" + plain()
            let detail = plain()
            let secret = plain()
            let request = try FetchCodeRequest(
                clientID: id, app: app, detail: random.pick([detail, nil]),
                secret: random.pick([secret, nil]), success: callback(), error: callback(), cancel: callback()
            )
            #expect(try FetchCodeRequest(url: request.url) == request)
            #expect(UUID(uuidString: id) != nil)
            #expect(
                URLComponents(string: request.url)?.queryItems?.first { $0.name == "client_app" }?.value
                    == app)
            for reply in [
                FetchCodeReply.code("012345", secret: secret), .code("7", secret: nil),
                .failure(.init(rawValue: 99), message: random.awkwardText()), .cancelled,
            ] {
                #expect(try request.reply(from: #require(request.url(for: reply))) == reply)
            }
        }
    }

    /// If a damaged URL is accepted, another parser must find the same host in it.
    @Test func damagedCallbacksAreRefusedOrUnambiguous() {
        var random = SeededRandom(8)
        var accepted = 0
        for _ in 0..<5000 {
            var text = Array("https://a.example:8/b?c=d#e")
            for _ in 0..<random.number(1...3) {
                text.insert(
                    contentsOf: random.pick([
                        "@", "\\", "/", ":", "[", "]", "%2F", ".", "#", "?", "x", random.awkwardText(),
                    ]), at: random.number(0...text.count))
            }
            guard
                let url = try? FetchCodeRequest(clientID: clientID, app: "A", success: String(text)).success
                    .url, url.isWeb,
                let theirs = URLComponents(string: String(text))
            else { continue }
            accepted += 1
            #expect(theirs.encodedHost?.lowercased() == url.host, "\(String(text))")
            #expect(theirs.user == nil, "\(String(text))")
        }
        #expect(accepted > 500)
    }
}
