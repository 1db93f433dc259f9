import FobLinux
import FobOTP

/// Proof that a sync left nothing to do, for as long as neither the vault nor a file in the folder changes.
///
/// Its time and a keyed hash of it are kept in the sync lock's file, and written without waiting for the disk. One
/// that is lost or damaged only costs a full sync.
struct SyncMark {
    let vaultFile: VaultCopy
    let files: [VaultCopy]
    /// When this device last wrote its sync file.
    let publishedAt: UnixTime

    fileprivate static let digestSize = 32
    fileprivate static let storedSize = 8 + digestSize
}

extension Vault {
    /// The stored mark, if it was made for the vault and the folder as they are now.
    func validSyncMark(for folder: SyncFolder) throws -> SyncMark? {
        guard store.syncLock.status?.isFile == true,
            var reader = try? ByteReader(store.syncLock.open().readSecret(count: SyncMark.storedSize)),
            let time = try? reader.number(UnixTime.self), let stored = try? reader.take(SyncMark.digestSize)
        else { return nil }
        let files = try folder.copies(except: store.path)
        let mark = SyncMark(vaultFile: VaultCopy(store.path), files: files, publishedAt: time)
        return digest(of: mark) == stored ? mark : nil
    }

    /// The caller must hold the sync lock.
    func save(_ mark: SyncMark) {
        let bytes = Secret.build {
            $0.append(bigEndian: mark.publishedAt)
            $0.append(digest(of: mark))
        }
        try? store.syncLock.overwriteInPlace(with: bytes.revealBytes())
    }

    /// The caller must hold the sync lock.
    func forgetSyncMark() {
        try? store.syncLock.overwriteInPlace(with: [UInt8](repeating: 0, count: SyncMark.storedSize))
    }

    private func digest(of mark: SyncMark) -> Secret {
        let message = Secret.build { message in
            message.append(bigEndian: mark.publishedAt)
            message.append(store.homeID.bytes)
            for file in [mark.vaultFile] + mark.files.sorted(by: { $0.path.name < $1.path.name }) {
                message.append(sized: file.path.description)
                // The nonce shows each new version of a file, and the status shows damage that leaves its header.
                message.append(sized: Secret(file.header?.nonce ?? []))
                message.append(sized: file.status.map(store.fileVersion) ?? "")
            }
        }
        let markKey = key.derive("sync mark", count: Sodium.keySize)
        return Sodium.hash(message, key: markKey, count: SyncMark.digestSize)
    }
}
