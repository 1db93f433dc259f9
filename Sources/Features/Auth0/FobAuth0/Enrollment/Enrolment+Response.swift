import FobOTP
import FobText

extension Enrolment {
    /// Reads Auth0's response to the start of an enrollment.
    ///
    /// - Parameters:
    ///   - location: The `Location` header, which is the only source of a passkey's ID. No request is ever sent to it.
    ///   - passkeys: The credential IDs of the user's passkeys, which the new one must not replace.
    package init(
        _ target: Target, response: JSON, location: String?, tenant: Tenant,
        excluding passkeys: [[UInt8]] = []
    ) throws {
        func requiredField(_ name: String) throws -> String {
            guard let text = response[name].string.nonBlank else { throw Auth0Error.unreadableResponse }
            return text
        }
        let lastPathSegment = location?.utf8.split(separator: UInt8(ascii: "/")).last
        guard let id = response["id"].string.nonBlank ?? lastPathSegment.map({ PercentCoding.decode($0) })
        else {
            throw Auth0Error.unreadableResponse
        }
        let authSession = try requiredField("auth_session")

        let step: Step
        switch target.factor {
        case .totp:
            guard let uri = try? OTPAuthURI(parsing: requiredField("barcode_uri")),
                uri.generator.kind == .totp
            else { throw Auth0Error.unreadableResponse }
            step = .addToAuthenticator(uri)
        case .push:
            step = .scanWithGuardian(try requiredField("barcode_uri"))
        case .recoveryCode:
            step = .saveRecoveryCode(try requiredField("recovery_code"))
        case .passkey:
            step = try Self.passkeyStep(
                response["authn_params_public_key"], tenant: tenant, excluding: passkeys)
        default:
            step = .enterSentCode
        }
        self.init(id: id, target: target, step: step, authSession: authSession)
    }

    private static func passkeyStep(_ options: JSON, tenant: Tenant, excluding passkeys: [[UInt8]]) throws
        -> Step
    {
        let host = tenant.isSandbox ? "localhost" : tenant.strictURL.host ?? ""
        let relyingPartyID = options["rp"]["id"].string.nonBlank ?? host
        // Without this check, any tenant could replace the user's passkey for another site.
        let isParentDomain = relyingPartyID.contains(".") && host.hasSuffix(".\(relyingPartyID)")
        let belongsToTenant = relyingPartyID.isDomainName && (relyingPartyID == host || isParentDomain)
        guard belongsToTenant else {
            throw Auth0Error(
                .forbidden, message: "The tenant asked for a passkey for a domain other than \(host).",
                remedy: .useCustomDomain)
        }

        let descriptors: [JSON] = passkeys.map { ["type": "public-key", "id": Base64.encodeForURL($0)] }
        let otherOptions = JSON.object(options.members.filter { $0.key != "excludeCredentials" })
        let allOptions = otherOptions.adding([
            "excludeCredentials": options["excludeCredentials"].items + descriptors
        ])
        return .createPasskey(options: allOptions.text, origin: "https://\(relyingPartyID)")
    }
}
