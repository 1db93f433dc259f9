import FobLinux
import FobOTP

/// Small encrypted files beside the vault, which stay on this device. Each is encrypted under a key that is derived
/// from its name.
extension Vault {
    /// The records in a file. A missing or damaged one reads as empty.
    package func localRecords(inFile name: String) -> Records {
        guard let file = readLocalFile(named: name) else { return Records() }
        return (try? Section.decode(file.plaintext, where: nil)) ?? Records()
    }

    package func updateLocalRecords(inFile name: String, _ change: (inout Records) throws -> Void) throws {
        try (store.folder / "\(name).lock").withLock {
            var records = localRecords(inFile: name)
            try change(&records)
            let path = store.folder / name
            path.removeTemporaryFiles()
            try path.replace(with: encrypt(Section.encode(records), forLocalFileNamed: name))
        }
    }

    /// The file's plaintext, or `nil` if it is missing or damaged.
    func readLocalFile(named name: String) -> (plaintext: Secret, isUnderCurrentKey: Bool)? {
        let path = store.folder / name
        guard path.status?.isFile == true,
            var reader = try? ByteReader(path.open().readAll(limit: 16 << 20)),
            let keyID = try? reader.take(DataKey.idSize).revealBytes(),
            let nonce = try? reader.take(Sodium.nonceSize).revealBytes(),
            let ciphertext = try? reader.sized().revealBytes(),
            let dataKey = currentOrRetiredKey(withID: keyID),
            let plaintext = Sodium.open(
                ciphertext, key: dataKey.key(forFile: name), nonce: nonce, boundTo: [])
        else { return nil }
        return (plaintext, dataKey == key)
    }

    /// The bytes to write to the file.
    func encrypt(_ plaintext: Secret, forLocalFileNamed name: String) -> [UInt8] {
        let nonce = Sodium.random(Sodium.nonceSize)
        let ciphertext = Sodium.seal(plaintext, key: key.key(forFile: name), nonce: nonce, boundTo: [])
        return Secret.build {
            $0.append(key.id + nonce)
            $0.append(sized: Secret(ciphertext))
        }.revealBytes()
    }

    private func currentOrRetiredKey(withID id: [UInt8]) -> DataKey? {
        if id == key.id { return key }
        return (try? records(where: Self.skipAll))?.retiredKeys.first { $0.id == id }
    }
}

extension DataKey {
    fileprivate func key(forFile name: String) -> Secret { derive(name, count: Sodium.keySize) }
}
