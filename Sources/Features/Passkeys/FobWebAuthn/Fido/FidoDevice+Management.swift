internal import CFobFido

/// CTAP's credential management, which lists and deletes a key's discoverable credentials.
extension FidoDevice {
    var supportsCredentialManagement: Bool { fido_dev_supports_credman(pointer) }

    func contents(verifiedBy verification: UserVerification) throws -> KeyContents {
        try verification.withPIN { pin in
            var metadata = fido_credman_metadata_new()
            defer { fido_credman_metadata_free(&metadata) }
            try FidoError.check(fido_credman_get_dev_metadata(pointer, metadata, pin))
            let count = Int(clamping: fido_credman_rk_existing(metadata))
            // An empty key answers the request for its sites with an error.
            let passkeys =
                try count == 0 ? [] : sites(pin: pin).flatMap { try self.passkeys(of: $0, pin: pin) }
            return KeyContents(
                passkeys: passkeys.sorted { ($0.rpID, $0.name) < ($1.rpID, $1.name) },
                unlistedCount: max(0, count - passkeys.count),
                remainingCount: Int(clamping: fido_credman_rk_remaining(metadata)))
        }
    }

    func delete(_ passkey: KeyPasskey, verifiedBy verification: UserVerification) throws {
        let id = passkey.credentialID
        try verification.withPIN { try FidoError.check(fido_credman_del_dev_rk(pointer, id, id.count, $0)) }
    }

    private func sites(pin: UnsafePointer<CChar>?) throws -> [String] {
        var list = fido_credman_rp_new()
        defer { fido_credman_rp_free(&list) }
        try FidoError.check(fido_credman_get_dev_rp(pointer, list, pin))
        let ids = (0..<fido_credman_rp_count(list)).compactMap { fido_credman_rp_id(list, $0) }
        return Array(Set(ids.map(String.init(cString:))))
    }

    private func passkeys(of rpID: String, pin: UnsafePointer<CChar>?) throws -> [KeyPasskey] {
        var list = fido_credman_rk_new()
        defer { fido_credman_rk_free(&list) }
        let status = fido_credman_get_dev_rk(pointer, rpID, list, pin)
        // A key may store a long RP ID shortened. libfido2 asks by the hash of that text, and finds nothing.
        guard status != FIDO_ERR_NO_CREDENTIALS else { return [] }
        try FidoError.check(status)
        return (0..<fido_credman_rk_count(list)).compactMap { fido_credman_rk(list, $0) }.map { credential in
            KeyPasskey(
                rpID: rpID,
                credentialID: Array(
                    UnsafeBufferPointer(
                        start: fido_cred_id_ptr(credential), count: fido_cred_id_len(credential))),
                userHandle: Array(
                    UnsafeBufferPointer(
                        start: fido_cred_user_id_ptr(credential), count: fido_cred_user_id_len(credential))),
                userName: fido_cred_user_name(credential).map(String.init(cString:)) ?? "",
                displayName: fido_cred_display_name(credential).map(String.init(cString:)) ?? "")
        }
    }
}
