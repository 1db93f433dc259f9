import FobHTTPServer
import FobText

extension AuthorizationServer {
    /// The authorization code flow's page, which ends in a redirect to the client.
    mutating func authorize(_ request: Request, account: inout SandboxAccount) -> Response {
        let query = request.query
        let usesPKCE = query["code_challenge_method"] == "S256" && query["code_challenge"] != nil
        guard query["client_id"] == Sandbox.clientID, query["response_type"] == "code", usesPKCE,
            let callback = StrictURL(query["redirect_uri"] ?? ""), callback.isWeb, callback.isLoopback
        else {
            return .sandboxPage(
                "Not Allowed",
                "<p>A login needs the client ID \(Sandbox.clientID), PKCE and a callback on loopback.",
                status: 400)
        }
        var grant = AuthorizationGrant(parameters: query)
        if let page = loginPage(for: request, updating: &grant, account: &account) { return page }

        var result = (name: "error", value: "access_denied")
        if grant.isApproved {
            let code = Base64.randomToken()
            authorizationCodes[code] = grant
            result = (name: "code", value: code)
        }
        let location = callback.text(adding: [result, (name: "state", value: query["state"] ?? "")])
        return Response(302, headers: ["Location": location])
    }

    /// The device flow's page.
    mutating func activateDevice(_ request: Request, account: inout SandboxAccount) -> Response {
        let userCode = request.query["user_code"]?.uppercased()
        guard let entry = deviceCodes.first(where: { $0.value.parameters["user_code"] == userCode }) else {
            return .sandboxPage(
                "Activate",
                """
                <form><p><label>The code on your device <input name=user_code autofocus></label>
                <button>Continue</button></form>
                """)
        }
        var grant = entry.value
        if let page = loginPage(for: request, updating: &grant, account: &account) { return page }
        deviceCodes[entry.key] = grant.isApproved ? grant : nil
        return .sandboxPage(
            grant.isApproved ? "You Are Logged In" : "Login Canceled", "<p>Go back to your device.")
    }

    /// Ends the browser's session. Like Auth0, it asks first unless the request names that session.
    mutating func logOut(_ request: Request) -> Response {
        let namesSession =
            request.query["client_id"] == Sandbox.clientID && request.query["logout_hint"] == browserSessionID
        guard browserSessionID == nil || namesSession || request.method == "POST" else {
            return .sandboxPage("Log Out", "<form method=post><p><button autofocus>Log Out</button></form>")
        }
        browserSessionID = nil
        return .sandboxPage("You Are Logged Out", "<p>You can close this page.")
    }

    /// The form to show, or `nil` once the user has logged in or canceled.
    private mutating func loginPage(
        for request: Request, updating grant: inout AuthorizationGrant, account: inout SandboxAccount
    )
        -> Response?
    {
        let needsCode = sessionNeedsSecondFactor || grant.parameters["acr_values"] != nil
        let isSubmitted = request.method == "POST"
        if isSubmitted, request.fields["refuse"] != nil {
            grant.isApproved = false
            return nil
        }
        if isSubmitted, !needsCode || account.accepts(secondFactor: request.fields["code"] ?? "") {
            sessionNeedsSecondFactor = false
            browserSessionID = browserSessionID ?? Base64.randomToken()
            grant.isApproved = true
            grant.hasSecondFactor = needsCode
            grant.secondFactorDemandsMet = secondFactorDemandCount
            grant.sessionID = browserSessionID
            return nil
        }

        var codeField = ""
        if needsCode {
            account.sendLoginCode()
            codeField = """
                <p>\(isSubmitted ? "That code is wrong." : "")
                <label>A code from your authenticator, or from <a href=/ target=_blank>the outbox</a>
                <input name=code autofocus></label>
                """
        }
        return .sandboxPage(
            "Log In",
            """
            <form method=post>\(codeField)
            <p><button \(needsCode ? "" : "autofocus")>Log in as \(Sandbox.user.email)</button>
            <button name=refuse value=yes>Cancel</button></form>
            """)
    }
}
