import FobLinux
import FobOTP

/// The usage log is a small encrypted file on this device, named `ledger`, for records that change at every
/// use.
///
/// Rewriting a large vault at every use would be slow. Nothing depends on the log, so a missing or damaged
/// one reads as empty.
extension Vault {
    package var usageLog: Records {
        guard var reader = try? ByteReader(usageLogPath.open().readAll(limit: 16 << 20)),
            let keyID = try? reader.take(DataKey.idSize).revealBytes(),
            let nonce = try? reader.take(Sodium.nonceSize).revealBytes(),
            let ciphertext = try? reader.sized().revealBytes(),
            let key = currentOrRetiredKey(withID: keyID),
            let plaintext = Sodium.open(ciphertext, key: key.usageLogKey, nonce: nonce, boundTo: [])
        else { return Records() }
        return (try? Section.decode(plaintext, where: nil)) ?? Records()
    }

    package func updateUsageLog(_ change: (inout Records) throws -> Void) throws {
        try (store.folder / "ledger.lock").withLock {
            var records = usageLog
            try change(&records)
            let nonce = Sodium.random(Sodium.nonceSize)
            let ciphertext = Sodium.seal(
                Section.extras.encode(records), key: key.usageLogKey, nonce: nonce, boundTo: [])
            let bytes = Secret.build {
                $0.append(key.id + nonce)
                $0.append(sized: Secret(ciphertext))
            }
            usageLogPath.removeTemporaryFiles()
            try usageLogPath.replace(with: bytes.revealBytes())
        }
    }

    private var usageLogPath: Path { store.folder / "ledger" }

    private func currentOrRetiredKey(withID id: [UInt8]) -> DataKey? {
        if id == key.id { return key }
        return (try? records())?.retiredKeys.first { $0.id == id }
    }
}

extension DataKey {
    fileprivate var usageLogKey: Secret { derive("ledger", count: Sodium.keySize) }
}
