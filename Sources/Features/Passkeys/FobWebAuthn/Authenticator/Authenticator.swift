/// Something that holds credentials and signs with them, such as a vault, a security key or a TPM.
///
/// ``WebAuthnClient`` checks a site's options and origin, and then calls one of these methods. The authenticator asks
/// the user for consent, and verifies them if the request says so. When the caller gives up or the time runs out, the
/// client cancels the task that runs the method.
///
/// Throw ``WebAuthnError`` to choose the error that the site sees. Any other error becomes
/// ``WebAuthnError/Code/notAllowed``.
///
/// Later releases may add properties to the requests and answers, and requirements that have a default
/// implementation. Neither breaks a conforming type.
public protocol Authenticator: Sendable {
    /// Creates a credential and stores it, as CTAP's `authenticatorMakeCredential` does.
    ///
    /// If the authenticator has one of the excluded credentials, throw ``WebAuthnError/Code/alreadyRegistered``. Do so
    /// only after the user consents, or a site could learn silently which credentials exist.
    func makeCredential(_ request: RegistrationRequest) async throws -> Attestation

    /// Signs with a credential of the request's relying party, as CTAP's `authenticatorGetAssertion` does.
    func getAssertion(_ request: AuthenticationRequest) async throws -> Assertion
}

/// The blocking form of ``Authenticator``, for Fob's commands and dialogs, which run on threads of their own.
package protocol BlockingAuthenticator {
    func makeCredential(_ request: RegistrationRequest) throws -> Attestation
    func getAssertion(_ request: AuthenticationRequest) throws -> Assertion
}
