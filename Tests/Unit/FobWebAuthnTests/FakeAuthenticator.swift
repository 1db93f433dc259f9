import FobWebAuthn
import Foundation

/// An authenticator as a user of the library would write one. It has one credential, for example.org.
actor FakeAuthenticator: Authenticator {
    static let credentialID = Data([1, 2, 3, 4])
    static let userHandle = Data([9])
    static let signature = Data("signature".utf8)
    /// The SHA-256 hash of `example.org`.
    static let exampleOrgHash = Data(base64Encoded: "v6vDdDKViwYzYNOtZGHJxHNa5/jt1GWSpeDwFFKy5LU=") ?? Data()

    static let userPresent: UInt8 = 0x01
    static let userVerified: UInt8 = 0x04
    private static let hasCredential: UInt8 = 0x40

    private let flags: UInt8
    private let beforeAnswering: @Sendable () async throws -> Void
    private(set) var registrations: [RegistrationRequest] = []
    private(set) var signIns: [AuthenticationRequest] = []

    init(flags: UInt8 = userPresent, beforeAnswering: @escaping @Sendable () async throws -> Void = {}) {
        self.flags = flags
        self.beforeAnswering = beforeAnswering
    }

    func makeCredential(_ request: RegistrationRequest) async throws -> Attestation {
        registrations.append(request)
        try await beforeAnswering()
        var data = header(flags: flags | Self.hasCredential)
        data += Data(count: 16)  // The AAGUID.
        data += [0, UInt8(Self.credentialID.count)]
        data += Self.credentialID
        // An Ed25519 public key in COSE's form.
        data += [0xA4, 0x01, 0x01, 0x03, 0x27, 0x20, 0x06, 0x21, 0x58, 0x20]
        data += Data(repeating: 7, count: 32)

        var attestation = Attestation(authenticatorData: data, attachment: .platform, isDiscoverable: true)
        attestation.statement = Attestation.Statement(format: "packed", cbor: Data([0xA0]))
        attestation.transports = ["internal"]
        return attestation
    }

    func getAssertion(_ request: AuthenticationRequest) async throws -> Assertion {
        signIns.append(request)
        try await beforeAnswering()
        var assertion = Assertion(
            credentialID: Self.credentialID, authenticatorData: header(flags: flags),
            signature: Self.signature,
            attachment: .platform)
        assertion.userHandle = Self.userHandle
        return assertion
    }

    private func header(flags: UInt8) -> Data { Self.exampleOrgHash + [flags, 0, 0, 0, 0] }
}
