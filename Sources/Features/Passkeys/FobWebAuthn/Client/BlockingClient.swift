import FobLinux

/// The blocking form of ``WebAuthnClient``. It passes the authenticator's errors on unchanged.
package struct BlockingClient {
    private let authenticator: any BlockingAuthenticator
    private let cancellation: Cancellation

    /// - Parameter cancellation: The client cancels it when the time runs out, so the authenticator must observe it.
    package init(authenticator: any BlockingAuthenticator, until cancellation: Cancellation) {
        self.authenticator = authenticator
        self.cancellation = cancellation
    }

    package func create(_ reader: OptionReader, origin: String) throws -> RegistrationCredential {
        try create(reader, from: Caller(origin: origin))
    }

    package func create(_ reader: OptionReader, from caller: Caller) throws -> RegistrationCredential {
        let options = try PublicKeyCredentialCreationOptions(reader)
        cancellation.cancel(after: ceremonyTimeout(requested: options.timeout) / .seconds(1))
        let ceremony = try RegistrationCeremony(options, from: caller, until: cancellation)
        let attestation = try authenticator.makeCredential(ceremony.request)
        try cancellation.throwIfCancelled()
        return try ceremony.credential(from: attestation)
    }

    package func get(_ reader: OptionReader, origin: String) throws -> AuthenticationCredential {
        try get(reader, from: Caller(origin: origin))
    }

    package func get(_ reader: OptionReader, from caller: Caller) throws -> AuthenticationCredential {
        let options = try PublicKeyCredentialRequestOptions(reader)
        cancellation.cancel(after: ceremonyTimeout(requested: options.timeout) / .seconds(1))
        let ceremony = try AuthenticationCeremony(options, from: caller, until: cancellation)
        let assertion = try authenticator.getAssertion(ceremony.request)
        try cancellation.throwIfCancelled()
        return try ceremony.credential(from: assertion)
    }
}
