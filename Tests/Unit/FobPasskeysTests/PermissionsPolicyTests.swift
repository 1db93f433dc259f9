import FobPasskeys
import FobText
import FobWebAuthn
import Testing

struct PermissionsPolicyTests {
    private static let get = "publickey-credentials-get"
    private static let shop = "https://shop.example"
    private static let bank = "https://pay.bank.example"

    @Test(arguments: [
        ("", true), ("camera=()", true), ("publickey-credentials-create=()", true), ("\(get)-more=()", true),
        ("\(get)=()", false), ("camera=*,\(get)=();report-to=self", false), (get, false),
        ("\(get)=*", true), ("\(get)=self;report-to=x", true), ("\(get)=(\"\(bank)\" self)", true),
        ("\(get)=(\"self\")", false), ("\(get)=(\"\(shop):443\")", true),
        ("\(get)=(\"\(shop):8443\")", false),
        ("\(get)=*, \(get)=()", false), ("\(get)=(), x=\"\\\", \(get)=* \"", false),
    ])
    func aPagesOwnHeader(header: String, isAllowed: Bool) {
        #expect(PermissionsPolicy.allows(.get, in: [.init(origin: Self.shop, header: header)]) == isAllowed)
    }

    @Test(arguments: [
        ("", "", false), ("", get, true), ("", "camera;  \(get) *", true), ("", "\(get) 'self'", false),
        ("", "\(get) 'none'; \(get) *", false), ("", "\(get) \(bank)", true), ("", "\(get) 'SRC'", true),
        ("", "\(get) https://bank.example", false), ("", "publickey-credentials-create", false),
        ("\(get)=*", "", false), ("\(get)=self", get, false), ("\(get)=(\"\(bank)\")", get, false),
        ("\(get)=(self \"https://*.bank.example:*\")", get, true),
        ("\(get)=(self \"https://*.pay.bank.example\")", get, false),
    ])
    func aFrameOfAnotherOrigin(topHeader: String, allow: String, isAllowed: Bool) {
        let top = PermissionsPolicy.Document(
            origin: Self.shop, header: topHeader, child: .init(allow: allow, source: Self.bank))
        #expect(PermissionsPolicy.allows(.get, in: [.init(origin: Self.bank, header: ""), top]) == isAllowed)
    }

    @Test func aFrameThatHasLeftItsSourceLosesThePermission() {
        let top = PermissionsPolicy.Document(
            origin: Self.shop, header: "", child: .init(allow: Self.get, source: Self.bank))
        #expect(
            !PermissionsPolicy.allows(.get, in: [.init(origin: "https://evil.example", header: ""), top]))
    }

    @MainActor
    @Test(arguments: [
        #"[]"#, #"[{"origin": "https://a.example", "header": null}]"#,
        #"[{"origin": "https://b.example", "header": ""}]"#,
        #"[{"origin": "https://a.example", "header": ""}, {"origin": "https://a.example", "header": ""}]"#,
    ])
    func aFrameWhosePolicyIsUnknownIsRefused(frames: String) throws {
        let handler = PageRequestHandler(
            showNotice: { _ in }, makeCeremony: { _ in throw OptionReader.tooLarge })
        let report = try JSON(
            parsing: #"{"origin": "https://a.example", "isInFront": true, "frames": \#(frames)}"#)
        let frame = PageRequestHandler.Frame(report, lookUp: RelatedOriginsLookUp { $1(.null) })
        var replies: [String] = []
        handler.receive(#"{"verb": "get", "options": {}}"#, id: "1", from: frame) { replies.append($0) }
        #expect(replies == [PageRequestHandler.notAllowedReply])
    }
}
