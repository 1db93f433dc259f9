import FobAuth0
import FobLinux
import FobTestSupport
import FoundationEssentials
import Testing

struct ConfigurationTests {
    private func read(_ text: String) throws -> Auth0Configuration {
        let folder = try ScratchFolder()
        defer { withExtendedLifetime(folder) {} }
        return try Auth0Configuration(contentsOf: URL(filePath: folder.file("Auth0", text).description))
    }

    @Test func theAuth0PlistOfAnIOSAppIsRead() throws {
        let configuration = try read(
            """
            <?xml version="1.0" encoding="UTF-8"?>
            <!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
            <plist version="1.0"><dict>
                <key>ClientId</key><string>abc</string>
                <key>Domain</key><string>example.eu.auth0.com</string>
                <key>Unknown</key><true/>
            </dict></plist>
            """)
        let tenant = try Tenant(domain: "example.eu.auth0.com", clientID: "abc")
        #expect(configuration == Auth0Configuration(tenant: tenant))
    }

    @Test func everyKeyOfAJSONFileIsRead() throws {
        let configuration = try read(
            """
            {"Domain": "a.example", "ClientId": "abc", "Audience": "https://b.example/me/", "UseDPoP": true,
             "PasskeyConnection": "Users", "PasskeyIdentityUserId": "42"}
            """)
        let expected = Auth0Configuration(
            tenant: try Tenant(domain: "a.example", clientID: "abc", audience: "https://b.example/me/"),
            usesDPoP: true, passkeys: PasskeyConfiguration(connection: "Users", identityUserID: "42"))
        #expect(configuration == expected)
    }

    @Test(arguments: [
        "", "<plist>", "bplist00", "[]", #"{"Domain": "a.example"}"#,
        #"{"Domain": "http://a.example", "ClientId": "a"}"#,
        #"{"Domain": "a.example", "ClientId": "a", "UseDPoP": "yes"}"#,
    ])
    func aBadFileIsRejected(text: String) {
        let error = #expect(throws: Auth0Error.self) { try read(text) }
        #expect(error?.kind == .invalid)
    }

    @Test func aMissingFileIsReported() {
        let error = #expect(throws: Auth0Error.self) {
            try Auth0Configuration(contentsOf: URL(filePath: "/nonexistent/Auth0.plist"))
        }
        #expect(error?.kind == .notFound)
    }
}
