import FobCommandLine

extension Option {
    package static let domain = Option("domain", value: "DOMAIN", "The tenant, such as example.eu.auth0.com")
    package static let clientID = Option("client-id", value: "ID", "The client ID of its native application")
    package static let deviceFlow = Option(
        "device-flow", "Log in on another device (the default without a browser)")
    package static let browserFlow = Option(
        "browser", "Log in with a browser on this computer, even if Fob cannot open one")
    package static let dpop = Option("dpop", "Bind the tokens to a key in the vault, with DPoP")
    package static let port = Option("port", value: "PORT", "The port on 127.0.0.1")
    package static let caFile = Option(
        "ca-file", value: "FILE", "Trust only this certificate authority, as for a sandbox with --tls",
        completion: .files)
    package static let showCode = Option(
        "show", "totp: show the QR code for another app, and ask for its code")
    package static let onKey = Option("key", "totp, passkey: save it on a security key")
    package static let country = Option(
        "country", value: "COUNTRY", "sms, voice: the number's country, by name or code")
    package static let connection = Option(
        "connection", value: "NAME", "passkey: the database connection to add it to")
    package static let identity = Option("identity", value: "ID", "passkey: the linked identity to add it to")
    package static let keep = Option("keep", "recovery-code: save it in the vault")
    package static let tls = Option("tls", "Use HTTPS, with a self-signed certificate")
    package static let plan = Option(
        "plan", value: "PLAN",
        "The Auth0 plan whose rate limits apply: free, paid (the default) or unlimited",
        completion: .words(["free", "paid", "unlimited"]))

    /// The options that apply only with --key.
    package static let securityKeyEnrollmentOptions = [touch, alsoInVault, pinFile] + securityKeyOptions

    /// Most commands take these, because any request can require a new login with a second factor.
    fileprivate static let loginOptions = [domain, deviceFlow, browserFlow, port]
}

// The program `fob-auth0` implements these commands.
extension Command {
    package static let auth0 = Command(
        "auth0", summary: "Manage the second factors of your Auth0 accounts",
        details: "Without a subcommand, it lists your logins. With several tenants, name one with --domain.")

    package static let auth0Login = Command(
        "auth0 login", summary: "Log in to a tenant",
        details:
            "The application must allow the callback http://127.0.0.1:8917/callback. The tokens are stored in the vault, on this computer only.",
        options: Option.loginOptions + [.clientID, .caFile, .dpop],
        examples: ["fob auth0 login --domain example.eu.auth0.com --client-id ID"])

    package static let auth0Logout = Command(
        "auth0 logout", summary: "Log out, and revoke the login",
        details: "It also opens the page that logs your browser out of the tenant.", options: [.domain])

    package static let auth0Methods = Command(
        "auth0 methods", summary: "List your methods, and what you can enroll", options: Option.loginOptions)

    package static let auth0Enroll = Command(
        "auth0 enroll", operands: "KIND [NUMBER | ADDRESS]", count: 1...2,
        completion: .words(["totp", "passkey", "sms", "voice", "email", "push", "recovery-code"]),
        summary: "Add a method: totp, passkey, sms, voice, email, push or recovery-code",
        details: """
            totp and passkey are saved in the vault, or with --key on a security key, and need no further input. sms, voice and email \
            ask for the code that was sent, or read it from standard input; an empty line sends another. push shows a QR code for the \
            Guardian phone app, because this computer cannot receive its notifications.
            """,
        options: [.showCode, .onKey, .country, .connection, .identity, .keep]
            + Option.securityKeyEnrollmentOptions
            + Option.loginOptions,
        examples: ["fob auth0 enroll totp", "fob auth0 enroll sms '07911 123456' --country GB"])

    package static let auth0Rename = Command(
        "auth0 rename", operands: "METHOD NAME", count: 2...2, summary: "Rename a method",
        details: "METHOD is its ID, or a word of its kind, name or address.", options: Option.loginOptions)

    package static let auth0Remove = Command(
        "auth0 rm", operands: "METHOD", count: .oneOrMore, summary: "Remove a method from the account",
        options: Option.loginOptions)

    package static let auth0RecoveryCodes = Command(
        "auth0 recovery-codes", summary: "Show the recovery codes that are saved in the vault")

    package static let auth0EraseRecoveryCode = Command(
        "auth0 recovery-codes rm", operands: "ID", count: 1...1,
        summary: "Erase a recovery code from the vault")

    package static let auth0Sandbox = Command(
        "auth0 sandbox", summary: "Run a simulated tenant on this computer, to try these commands",
        details: "It prints the codes that it would send by text, voice or email, and saves nothing.",
        options: [.tls, .plan, .port])

    static let ofAuth0 = [
        auth0, auth0Login, auth0Logout, auth0Methods, auth0Enroll, auth0Rename, auth0Remove,
        auth0RecoveryCodes,
        auth0EraseRecoveryCode, auth0Sandbox,
    ]
}
