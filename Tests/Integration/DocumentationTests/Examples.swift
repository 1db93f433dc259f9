import CFobWebKit
import FobBroker
import FobOTP
import FobWebView

/// Every Swift example of the docs and the doc comments, word for word.
enum Examples {
    static func codeFromLink() throws -> String {
        let uri = try OTPAuthURI(parsing: "otpauth://totp/Example:me?secret=JBSWY3DPEHPK3PXP")
        let code = try uri.generator.code(at: 1_700_000_000)
        return code
    }

    static func codeFromKey() throws -> String {
        let generator = try Generator.totp(secret: Secret(base32: "JBSW Y3DP EHPK 3PXP"))
        let code = try generator.code(at: 1_700_000_000)
        return code
    }

    static func enroll() throws -> String {
        let generator = try Generator.totp(secret: .random())
        let link = OTPAuthURI(issuer: "Example", name: "me", generator: generator).reveal()
        return link
    }

    static func check(_ submitted: String, by generator: Generator, at now: UInt64, storedStep: inout UInt64?)
        throws
    {
        var verifier = Verifier(generator: generator, window: 1, lastUsedStep: storedStep)
        if case .accepted = try verifier.verify(submitted, at: now) {
            storedStep = verifier.lastUsedStep
        }
    }

    static func fetchCode(
        id: String, savedSecret: String?, open: (String) -> Void, url: String, use: (String, String?) -> Void
    ) throws {
        let request = try FetchCodeRequest(
            clientID: id, app: "My VPN", secret: savedSecret, success: "myvpn://code")
        open(request.url)
        // When the desktop starts your app with a URL:
        if case .code(let code, let newSecret) = try request.reply(from: url) { use(code, newSecret) }
    }

    @MainActor static func webView() {
        let view = webkit_web_view_new()
        enablePasskeys(in: view)
    }
}
