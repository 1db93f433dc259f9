internal import CFobFido
import FobCrypto
import FobOTP
import FoundationEssentials

/// A key's answer for one of its accounts.
struct NamedAssertion {
    let accountName: String
    var assertion: Assertion
    /// The key that encrypts the credential's large blob. It is empty if the credential has none.
    let largeBlobKey: Secret
}

extension FidoDevice {
    private static let prfOutputSize = 32

    func makeCredential(
        _ request: RegistrationRequest, algorithm: COSEAlgorithm, excludedIDs: [Data], isDiscoverable: Bool,
        verification: UserVerification
    ) throws -> Attestation {
        var credential = fido_cred_new()
        defer { fido_cred_free(&credential) }
        let hash = Array(request.clientDataHash)
        let userHandle = Array(request.user.id)
        try FidoError.check(fido_cred_set_type(credential, Int32(clamping: algorithm.rawValue)))
        try FidoError.check(fido_cred_set_clientdata_hash(credential, hash, hash.count))
        try FidoError.check(fido_cred_set_rp(credential, request.signedID, request.relyingPartyID))
        try FidoError.check(
            fido_cred_set_user(
                credential, userHandle, userHandle.count, Self.truncated(request.user.name),
                Self.truncated(request.user.displayName), nil))
        try FidoError.check(fido_cred_set_rk(credential, isDiscoverable ? FIDO_OPT_TRUE : FIDO_OPT_OMIT))
        try FidoError.check(fido_cred_set_uv(credential, verification.sensorOption))
        try setExtensions(of: request, isDiscoverable: isDiscoverable, in: credential)
        for id in excludedIDs { try FidoError.check(fido_cred_exclude(credential, Array(id), id.count)) }
        try verification.withPIN { try FidoError.check(fido_dev_make_cred(pointer, credential, $0)) }

        let dataBytes = UnsafeBufferPointer(
            start: fido_cred_authdata_raw_ptr(credential), count: fido_cred_authdata_raw_len(credential))
        let statement = UnsafeBufferPointer(
            start: fido_cred_attstmt_ptr(credential), count: fido_cred_attstmt_len(credential))
        let data = try AuthenticatorData(Array(dataBytes))
        // The user is told that the site learns the key's model only if the site asks for attestation.
        var attestation = Attestation(
            authenticatorData: Data(request.wantsAttestation ? data.bytes : data.bytesWithoutAAGUID),
            attachment: .crossPlatform, isDiscoverable: isDiscoverable)
        if request.wantsAttestation, let format = fido_cred_fmt(credential), !statement.isEmpty {
            attestation.statement = .init(format: String(cString: format), cbor: Data(Array(statement)))
        }
        attestation.transports = transports
        attestation.supportsPRF = data.extensions?["hmac-secret"] == .bool(true)
        attestation.supportsLargeBlob = fido_cred_largeblob_key_len(credential) > 0
        return attestation
    }

    /// Returns one assertion for each of the key's accounts that matches.
    func assertions(
        rpID: String, clientDataHash: Data, allowedIDs: [Data], salts: [Data], verification: UserVerification,
        extensions: AuthenticationExtensions = .init(), needsTouch: Bool = true
    ) throws -> [NamedAssertion] {
        var request = fido_assert_new()
        defer { fido_assert_free(&request) }
        try FidoError.check(fido_assert_set_rp(request, rpID))
        try FidoError.check(
            fido_assert_set_clientdata_hash(request, Array(clientDataHash), clientDataHash.count))
        try FidoError.check(fido_assert_set_up(request, needsTouch ? FIDO_OPT_OMIT : FIDO_OPT_FALSE))
        try FidoError.check(fido_assert_set_uv(request, verification.sensorOption))
        try setExtensions(extensions, salts: Array(salts.joined()), in: request)
        for id in allowedIDs { try FidoError.check(fido_assert_allow_cred(request, Array(id), id.count)) }
        try verification.withPIN { try FidoError.check(fido_dev_get_assert(pointer, request, $0)) }
        return try (0..<fido_assert_count(request)).map { index in
            try Self.assertion(at: index, in: request, allowedIDs: allowedIDs, saltCount: salts.count)
        }
    }

    /// Returns one of these credentials that the key has. It needs no touch.
    func probe(rpID: String, for ids: [Data], verification: UserVerification) throws -> Data? {
        do {
            // Reading a fingerprint would need a touch.
            let answers = try assertions(
                rpID: rpID, clientDataHash: Data(count: 32), allowedIDs: ids, salts: [],
                verification: verification == .sensor ? .none : verification, needsTouch: false)
            return answers.first?.assertion.credentialID
        } catch FidoError.noCredentials {
            return nil
        }
    }

    /// Whether the key has any of these credentials. It needs no touch and no PIN.
    func hasCredential(among ids: [Data], rpID: String) throws -> Bool {
        do {
            return try ids.contains { id in
                try id.count <= maxCredentialIDLength
                    && probe(rpID: rpID, for: [id], verification: .none) != nil
            }
        } catch FidoError.touchRequired {
            return true
        }
    }

    private static func assertion(
        at index: Int, in request: OpaquePointer?, allowedIDs: [Data], saltCount: Int
    ) throws
        -> NamedAssertion
    {
        func field(
            _ start: (OpaquePointer?, Int) -> UnsafePointer<UInt8>?, _ count: (OpaquePointer?, Int) -> Int
        )
            -> UnsafeBufferPointer<UInt8>
        {
            UnsafeBufferPointer(start: start(request, index), count: count(request, index))
        }
        // Debian's libfido2 gives the authenticator data only within a CBOR byte string.
        let wrappedData = try CBOR(Array(field(fido_assert_authdata_ptr, fido_assert_authdata_len)))
        let data = try AuthenticatorData(wrappedData.asBytes ?? [])
        let id = Data(Array(field(fido_assert_id_ptr, fido_assert_id_len)))
        // A key may omit the ID if only one credential was allowed.
        var assertion = Assertion(
            credentialID: id.isEmpty && allowedIDs.count == 1 ? allowedIDs[0] : id,
            authenticatorData: Data(data.bytes),
            signature: Data(Array(field(fido_assert_sig_ptr, fido_assert_sig_len))),
            attachment: .crossPlatform)
        assertion.userHandle = Data(Array(field(fido_assert_user_id_ptr, fido_assert_user_id_len)))

        // Without verification a key uses another secret, whose outputs must never pass for the real ones.
        let outputs = Secret(field(fido_assert_hmac_secret_ptr, fido_assert_hmac_secret_len))
        let hasVerifiedOutputs =
            data.flags.contains(.userVerified) && outputs.count == saltCount * prfOutputSize
        if hasVerifiedOutputs {
            assertion.prfOutputs = (0..<saltCount).map {
                outputs[$0 * prfOutputSize..<($0 + 1) * prfOutputSize]
            }
        }
        let name = fido_assert_user_name(request, index) ?? fido_assert_user_display_name(request, index)
        return NamedAssertion(
            accountName: name.map { String(cString: $0) } ?? "Account \(index + 1)", assertion: assertion,
            largeBlobKey: Secret(field(fido_assert_largeblob_key_ptr, fido_assert_largeblob_key_len)))
    }

    /// A key stores only 64 bytes of a name, and rejects a message that is too long.
    private static func truncated(_ name: String) -> String {
        String(name.unicodeScalars.filter { $0 != "\0" }.prefix(64))
    }
}

extension FidoDevice.UserVerification {
    fileprivate var sensorOption: fido_opt_t { self == .sensor ? FIDO_OPT_TRUE : FIDO_OPT_OMIT }
}
