import FobText

extension Auth0Error {
    private static let detailLengthLimit = 300

    /// Interprets an error response. Auth0 publishes no list of the API's error codes, so the status decides most cases.
    ///
    /// - Parameter secrets: The secrets that the request held, in case the response repeats them.
    init(_ response: TenantResponse, hiding secrets: [String] = []) {
        let detail = Self.detail(in: response.json, hiding: secrets)
        self = Self.oauthError(in: response) ?? Self.statusError(in: response, detail: detail)
        serverDetail = detail
    }

    /// Text from a server, made short and safe to show.
    static func displayable(_ text: String) -> String {
        String(text.prefix(detailLengthLimit)).escapingControlCharacters
    }

    /// `sentence`, followed by Auth0's own explanation if there is one.
    static func message(_ sentence: Message, quoting detail: String?) -> Message {
        guard let detail else { return sentence }
        return "\(sentence) Auth0 says: “\(detail)”."
    }

    private static func oauthError(in response: TenantResponse) -> Auth0Error? {
        if response.oauthError == "unmet_authentication_requirements" { return .freshLoginRequired }
        if response.oauthError == "invalid_client" { return .clientRejected }
        if response.oauthError == "mfa_required" {
            return Auth0Error(
                .mfaRequired, message: "Auth0 requires a second factor, and did not get one.",
                remedy: .logInAgain)
        }
        let isAboutProof = response.hasError("use_dpop_nonce") || response.hasError("invalid_dpop_proof")
        guard response.requestHadProof else {
            return isAboutProof || response.acceptsOnlyDPoP ? .dpopRequired : nil
        }
        guard isAboutProof else { return nil }
        return Auth0Error(
            .forbidden, message: "Auth0 did not accept the DPoP proof.", remedy: .checkClock,
            reason: .dpopProofRejected)
    }

    private static func statusError(in response: TenantResponse, detail: String?) -> Auth0Error {
        func error(_ kind: Kind, _ sentence: Message, _ remedy: Auth0Remedy? = nil) -> Auth0Error {
            // A missing scope and a wrong code can have the same status, so only Auth0's explanation tells them apart.
            let words = (detail ?? "").lowercased().split(separator: " ")
            let isAboutScope = words.contains { $0.hasPrefix("scope") }
            return Auth0Error(
                kind, message: message(sentence, quoting: detail), remedy: remedy,
                reason: isAboutScope ? .insufficientScope : nil)
        }
        return switch response.status {
        case 300..<400:
            Auth0Error(
                .other, message: "The server redirected the request, and tokens are never sent elsewhere.",
                remedy: .useTenantsOwnDomain)
        case 400: error(.invalid, "Auth0 rejected the request.")
        case 401: error(.loginRequired, "Your login has ended.", .logInAgain)
        case 403: error(.forbidden, "Auth0 does not allow that.", .askAdministrator)
        case 404: error(.notFound, "Auth0 did not find that.", .reloadOrEnableAPI)
        case 409: error(.other, "Auth0 cannot do that right now.")
        case 429: Auth0Error(retryAfter: secondsToWait(after: response))
        case 500...:
            Auth0Error(
                .unanswered, message: "Auth0 had a server error (status \(response.status)).",
                remedy: .tryAgainLater)
        default: error(.other, "Auth0 gave an unexpected response (status \(response.status)).")
        }
    }

    /// The `Retry-After` header, kept between a second and a day. Without one it is a minute, as Auth0's limits are.
    private static func secondsToWait(after response: TenantResponse) -> Int {
        guard let header = response.headers["retry-after"], let seconds = Double(header.trimmed),
            seconds.isFinite
        else { return 60 }
        return Int(min(86_400, max(1, seconds.rounded(.up))))
    }

    private static func detail(in json: JSON, hiding secrets: [String]) -> String? {
        let summaries = ["detail", "message", "error_description", "error"].compactMap {
            json[$0].string.nonBlank
        }
        let fieldErrors = json["validation_errors"].items.prefix(3).map { $0["detail"].string }
        var detail = (summaries.prefix(1) + fieldErrors).joined(separator: ": ")
        // A shorter text is no secret, and would match parts of ordinary words.
        for secret in secrets where secret.count >= 4 {
            detail = detail.split(separator: secret, omittingEmptySubsequences: false).joined(separator: "…")
        }
        return displayable(detail).nonBlank
    }
}
