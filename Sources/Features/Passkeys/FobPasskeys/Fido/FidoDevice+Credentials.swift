internal import CFobFido
import FobCrypto
import FobOTP

extension FidoDevice {
    func makeCredential(
        _ options: CreationOptions, rpID: String, hash: [UInt8], algorithm: Int, excluded: [[UInt8]],
        isDiscoverable: Bool, proof: UserVerification
    ) throws -> Attestation {
        var request = fido_cred_new()
        defer { fido_cred_free(&request) }
        // A key keeps 64 bytes of a name, and refuses a message that is too long for it.
        let names = [options.userName, options.displayName].map {
            String($0.unicodeScalars.filter { $0 != "\0" }.prefix(64))
        }
        try
            ([
                fido_cred_set_type(request, Int32(clamping: algorithm)),
                fido_cred_set_clientdata_hash(request, hash, hash.count),
                fido_cred_set_rp(request, rpID, rpID),
                fido_cred_set_user(
                    request, options.userHandle, options.userHandle.count, names[0], names[1], nil),
                fido_cred_set_rk(request, isDiscoverable ? FIDO_OPT_TRUE : FIDO_OPT_OMIT),
                fido_cred_set_uv(request, proof.sensorOption),
                fido_cred_set_extensions(
                    request, options.prf != nil && has("hmac-secret") ? FIDO_EXT_HMAC_SECRET : 0),
            ] + excluded.map { fido_cred_exclude(request, $0, $0.count) }).forEach(FidoError.check)
        try proof.withPIN { try FidoError.check(fido_dev_make_cred(pointer, request, $0)) }
        let data = try AuthenticatorData(
            bytes(request, fido_cred_authdata_raw_ptr, fido_cred_authdata_raw_len))
        let statement = bytes(request, fido_cred_attstmt_ptr, fido_cred_attstmt_len)
        return Attestation(
            data: data,
            statement: fido_cred_fmt(request).flatMap {
                statement.isEmpty ? nil : (String(cString: $0), statement)
            }, transports: transports,
            isDiscoverable: isDiscoverable, hasPRF: data.extensions?["hmac-secret"] == .bool(true))
    }

    /// One for each of the key's accounts that fits.
    func assertions(
        rpID: String, hash: [UInt8], allowed: [[UInt8]], salts: [[UInt8]], proof: UserVerification,
        needsTouch: Bool = true
    ) throws -> [(name: String, assertion: Assertion)] {
        var request = fido_assert_new()
        defer { fido_assert_free(&request) }
        let salt = salts.flatMap(\.self)
        try
            ([
                fido_assert_set_rp(request, rpID), fido_assert_set_clientdata_hash(request, hash, hash.count),
                fido_assert_set_up(request, needsTouch ? FIDO_OPT_OMIT : FIDO_OPT_FALSE),
                fido_assert_set_uv(request, proof.sensorOption),
                fido_assert_set_extensions(request, salt.isEmpty ? 0 : FIDO_EXT_HMAC_SECRET),
                salt.isEmpty ? FIDO_OK : fido_assert_set_hmac_salt(request, salt, salt.count),
            ] + allowed.map { fido_assert_allow_cred(request, $0, $0.count) }).forEach(FidoError.check)
        try proof.withPIN { try FidoError.check(fido_dev_get_assert(pointer, request, $0)) }
        return try (0..<fido_assert_count(request)).map { index in
            func part(
                _ start: (OpaquePointer?, Int) -> UnsafePointer<UInt8>?, _ count: (OpaquePointer?, Int) -> Int
            ) -> UnsafeBufferPointer<UInt8> {
                UnsafeBufferPointer(start: start(request, index), count: count(request, index))
            }
            let data = try AuthenticatorData(
                CBOR(Array(part(fido_assert_authdata_ptr, fido_assert_authdata_len))).asBytes ?? [])
            // Without verification a key uses another secret, whose outputs must never pass for the real ones.
            let outputs = Secret(part(fido_assert_hmac_secret_ptr, fido_assert_hmac_secret_len))
            let hasOutputs = outputs.count == salt.count && data.flags.contains(.userVerified)
            let id = Array(part(fido_assert_id_ptr, fido_assert_id_len))
            let assertion = Assertion(
                credentialID: id.isEmpty && allowed.count == 1 ? allowed[0] : id, data: data,
                signature: Array(part(fido_assert_sig_ptr, fido_assert_sig_len)),
                userHandle: Array(part(fido_assert_user_id_ptr, fido_assert_user_id_len)),
                prfOutputs: hasOutputs ? salts.indices.map { outputs[32 * $0..<32 * ($0 + 1)] } : [])
            let name = fido_assert_user_name(request, index) ?? fido_assert_user_display_name(request, index)
            return (name.map { String(cString: $0) } ?? "Account \(index + 1)", assertion)
        }
    }

    /// Which of these credentials it has, asked without a touch.
    func probe(rpID: String, for ids: [[UInt8]], proof: UserVerification) throws -> [UInt8]? {
        do {
            let hash = [UInt8](repeating: 0, count: 32)
            return try assertions(
                rpID: rpID, hash: hash, allowed: ids, salts: [], proof: proof == .sensor ? .none : proof,
                needsTouch: false
            ).first?.assertion.credentialID
        } catch FidoError.noCredentials {
            return nil
        }
    }

    /// Whether it has any of these credentials, asked without a touch or a PIN.
    func has(anyOf ids: [[UInt8]], rpID: String) throws -> Bool {
        do {
            return try ids.contains {
                try $0.count <= idLimit && probe(rpID: rpID, for: [$0], proof: .none) != nil
            }
        } catch FidoError.touchRequired {
            return true
        }
    }

    private func bytes(
        _ owner: OpaquePointer?, _ start: (OpaquePointer?) -> UnsafePointer<UInt8>?,
        _ count: (OpaquePointer?) -> Int
    ) -> [UInt8] {
        Array(UnsafeBufferPointer(start: start(owner), count: count(owner)))
    }
}

extension FidoDevice.UserVerification {
    fileprivate var sensorOption: fido_opt_t { self == .sensor ? FIDO_OPT_TRUE : FIDO_OPT_OMIT }
}
