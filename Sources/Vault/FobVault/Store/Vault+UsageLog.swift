import FobLinux
import FobOTP

/// The ledger is a small sealed file of this device's own, for records that change at every use.
///
/// Rewriting a large vault for each would be slow. Nothing depends on it, so a missing or damaged one reads as empty.
extension Vault {
    package var usageLog: Records {
        guard var reader = try? ByteReader(usageLogPath.open().readAll(limit: 16 << 20)),
            let keyID = try? reader.take(DataKey.idSize).revealBytes(),
            let nonce = try? reader.take(Sodium.nonceSize).revealBytes(),
            let sealed = try? reader.sized().revealBytes(),
            let key = keyID == key.id ? key : (try? records())?.retiredKeys.first(where: { $0.id == keyID }),
            let text = Sodium.open(sealed, key: key.usageLogKey, nonce: nonce, boundTo: [])
        else { return Records() }
        return (try? Section.decode(text, where: nil)) ?? Records()
    }

    package func updateUsageLog(_ change: (inout Records) throws -> Void) throws {
        try (store.folder / "ledger.lock").withLock {
            var records = usageLog
            try change(&records)
            let nonce = Sodium.random(Sodium.nonceSize)
            let sealed = Sodium.seal(
                Section.extras.encode(records), key: key.usageLogKey, nonce: nonce, boundTo: [])
            let bytes = Secret.build {
                $0.append(key.id + nonce)
                $0.append(sized: Secret(sealed))
            }
            usageLogPath.removeTemporaryFiles()
            try usageLogPath.replace(with: bytes.revealBytes())
        }
    }

    private var usageLogPath: Path { store.folder / "ledger" }
}

extension DataKey {
    fileprivate var usageLogKey: Secret { derive("ledger", count: Sodium.keySize) }
}
