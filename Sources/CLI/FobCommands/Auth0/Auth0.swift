import FobCommandLine

extension Option {
    package static let domain = Option("domain", value: "DOMAIN", "The tenant, such as example.eu.auth0.com")
    package static let clientID = Option("client-id", value: "ID", "Its native application's client ID")
    package static let deviceFlow = Option(
        "device-flow", "Log in on another device, as is done where there is no browser")
    package static let browserFlow = Option(
        "browser", "Log in in a browser on this computer, even if Fob cannot open one")
    package static let port = Option("port", value: "PORT", "The port on 127.0.0.1")
    package static let caFile = Option(
        "ca-file", value: "FILE", "Trust this certificate authority alone, as for a sandbox with --tls",
        completion: .files)
    package static let showCode = Option(
        "show", "totp: show the QR code for another app, and ask for its code")
    package static let onKey = Option("key", "totp, passkey: put it on a security key")
    package static let country = Option(
        "country", value: "COUNTRY", "sms, voice: the number's country, by name or code")
    package static let connection = Option(
        "connection", value: "NAME", "passkey: the database connection to add it to")
    package static let identity = Option("identity", value: "ID", "passkey: the linked identity to add it to")
    package static let keep = Option("keep", "recovery-code: keep it in the vault")
    package static let tls = Option("tls", "Use HTTPS, with a certificate of its own")
    package static let plan = Option(
        "plan", value: "PLAN", "Whose rate limits: free, paid (the default) or unlimited",
        completion: .words(["free", "paid", "unlimited"]))

    /// They mean nothing without --key.
    package static let securityKeyEnrollmentOptions = [touch, alsoInVault, pinFile] + securityKeyOptions

    /// Any action may have to log in again, with a second factor.
    fileprivate static let loginOptions = [domain, deviceFlow, browserFlow, port]
}

/// `fob-auth0` implements these.
extension Command {
    package static let auth0 = Command(
        "auth0", summary: "The second factors of your Auth0 accounts",
        details: "By itself it lists where you are logged in. With several tenants, name one with --domain.")

    package static let auth0Login = Command(
        "auth0 login", summary: "Log in to a tenant",
        details:
            "The application must allow the callback http://127.0.0.1:8917/callback. The tokens are kept in the vault, on this computer only.",
        options: Option.loginOptions + [.clientID, .caFile],
        examples: ["fob auth0 login --domain example.eu.auth0.com --client-id ID"])

    package static let auth0Logout = Command(
        "auth0 logout", summary: "Log out, and revoke the login", options: [.domain])

    package static let auth0Methods = Command(
        "auth0 methods", summary: "List your methods, and what you can enrol", options: Option.loginOptions)

    package static let auth0Enroll = Command(
        "auth0 enroll", operands: "KIND [NUMBER | ADDRESS]", count: 1...2,
        completion: .words(["totp", "passkey", "sms", "voice", "email", "push", "recovery-code"]),
        summary: "Add a method: totp, passkey, sms, voice, email, push or recovery-code",
        details: """
            totp and passkey take one step: they go into the vault, or with --key onto a security key. A code that was sent is asked \
            for, or read as a line of standard input; an empty one sends another. push shows a QR code for the Guardian phone app, since \
            this computer cannot receive those pushes.
            """,
        options: [.showCode, .onKey, .country, .connection, .identity, .keep]
            + Option.securityKeyEnrollmentOptions
            + Option.loginOptions,
        examples: ["fob auth0 enroll totp", "fob auth0 enroll sms '07911 123456' --country GB"])

    package static let auth0Rename = Command(
        "auth0 rename", operands: "METHOD NAME", count: 2...2, summary: "Name a method",
        details: "METHOD is its id, or a word of its kind, name or address.", options: Option.loginOptions)

    package static let auth0Remove = Command(
        "auth0 rm", operands: "METHOD", count: .oneOrMore, summary: "Remove a method from the account",
        options: Option.loginOptions)

    package static let auth0RecoveryCodes = Command(
        "auth0 recovery-codes", summary: "Show the recovery codes that you keep in the vault")

    package static let auth0EraseRecoveryCode = Command(
        "auth0 recovery-codes rm", operands: "ID", count: 1...1, summary: "Erase one of those from the vault")

    package static let auth0Sandbox = Command(
        "auth0 sandbox", summary: "Run a pretend tenant on this computer, to try all this",
        details: "It prints what it would send by text, voice or email, and forgets everything when it ends.",
        options: [.tls, .plan, .port])

    static let ofAuth0 = [
        auth0, auth0Login, auth0Logout, auth0Methods, auth0Enroll, auth0Rename, auth0Remove,
        auth0RecoveryCodes,
        auth0EraseRecoveryCode, auth0Sandbox,
    ]
}
