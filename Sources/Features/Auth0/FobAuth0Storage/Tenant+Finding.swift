import FobAuth0
import FobLinux
import FobText

extension Tenant {
    /// The tenant that a user named. A sandbox may or may not use TLS, so a loopback address is tried both ways.
    ///
    /// - Parameter certificateAuthoritiesFile: A file of certificate authorities to trust instead of the system's.
    package static func find(domain: String, clientID: String, certificateAuthoritiesFile: Path?) async throws
        -> Tenant
    {
        var tenant = try Tenant(domain: domain, clientID: clientID)
        guard tenant.isSandbox || certificateAuthoritiesFile != nil else { return tenant }
        tenant.certificateAuthorityFile = certificateAuthoritiesFile?.resolved.description
        if (try? await Issuer(tenant)) != nil { return tenant }

        var tenantOverTLS = try Tenant(domain: "https://" + tenant.domain, clientID: clientID)
        tenantOverTLS.certificateAuthorityFile = tenant.certificateAuthorityFile
        do {
            _ = try await Issuer(tenantOverTLS)
        } catch let error as Auth0Error where certificateAuthoritiesFile == nil {
            throw Auth0Error(error.kind, message: error.message, remedy: .startSandbox)
        }
        return tenantOverTLS
    }
}
