import FobLinux
import FobOTP
import FobText

/// The encrypted contents of a vault, a backup or a sync file.
package struct VaultFile: Sendable {
    /// How much of a file to read.
    package enum ReadScope {
        case header
        /// The header and the accounts section, which is all that fetching a code needs. Icons and the like
        /// are not read from disk.
        case accounts
        /// The whole file, checked against its checksum.
        case whole
    }

    package let header: Header
    private let headerBytes: [UInt8]
    private var ciphertexts: [Section: [UInt8]] = [:]

    package static let sizeLimit = 256 << 20

    package init(path: Path, scope: ReadScope = .whole) throws {
        // Only a regular file is opened, because opening a named pipe would block forever.
        if let status = path.status, !status.isFile { throw VaultError.notAVault }
        try self.init(reading: path.open(), scope: scope)
    }

    package init(bytes: [UInt8]) throws {
        try self.init(reading: .memoryFile(holding: bytes), scope: .whole)
    }

    private init(reading file: FileDescriptor, scope: ReadScope) throws {
        let size = try file.status().size
        guard size <= Self.sizeLimit else { throw VaultError.tooLarge }
        let start = try Header.read(from: file)
        header = start.header
        headerBytes = start.bytes
        guard scope != .header else { return }
        var end = headerBytes.count
        for section in scope == .whole ? Section.allCases : [.accounts] {
            end += header[section].size
            guard end <= size else { throw VaultError.damaged(.truncated) }
            ciphertexts[section] = try file.read(count: header[section].size)
        }
        guard scope == .whole else { return }
        // Reading one byte more makes a file with trailing bytes fail the check.
        guard try file.read(count: Header.checksumSize + 1) == Header.checksum(contents) else {
            throw VaultError.damaged(.fileChecksum)
        }
    }

    /// Encrypts `records`.
    init(encrypting records: Records, with keys: VaultKeys) throws {
        let plaintexts = Section.allCases.map { (section: $0, text: $0.encode(records)) }
        let infos = plaintexts.map {
            Header.SectionInfo(nonce: Sodium.random(Sodium.nonceSize), size: $0.text.count + Sodium.tagSize)
        }
        header = Header(
            vaultID: keys.vaultID, keyID: keys.dataKey.id, accounts: infos[0], extras: infos[1],
            slots: Self.keySlots(for: records, keys: keys))
        headerBytes = header.encoded()
        let fileSize = headerBytes.count + header.accounts.size + header.extras.size + Header.checksumSize
        guard fileSize <= Self.sizeLimit else {
            throw Failure(
                "The vault would be larger than \(ByteSize.formatted(Self.sizeLimit)), the limit.",
                code: .limitExceeded, remedy: RecordRemedy.purgeAccounts
            )
        }
        for (section, text) in plaintexts {
            ciphertexts[section] = Sodium.seal(
                text, key: keys.dataKey.subkey(for: section), nonce: header[section].nonce,
                boundTo: headerBytes)
        }
    }

    /// Whether `bytes` start as every vault file does. The rest may be damaged.
    package static func startsWithMagic(_ bytes: some Sequence<UInt8>) -> Bool {
        bytes.starts(with: Header.magic)
    }

    /// Decrypts the sections that were read, and returns their records.
    package func records(key: DataKey, where isWanted: Vault.Filter? = nil) throws -> Records {
        guard key.id == header.keyID else { throw VaultError.otherKey }
        var records = Records()
        for section in Section.allCases where ciphertexts[section] != nil {
            records.merge(try Section.decode(decrypt(section, key: key), where: isWanted))
        }
        return records
    }

    /// Replaces the file at `path`, once the new one has been read back and decrypted.
    ///
    /// - Returns: Whether the disk confirmed the replacement.
    @discardableResult
    func write(to path: Path, checkingWith key: DataKey) throws -> Bool {
        let contents = contents
        return try path.replace(with: contents + Header.checksum(contents)) { temporaryFile in
            do {
                let written = try VaultFile(path: temporaryFile)
                guard written.headerBytes == headerBytes else {
                    throw VaultError.damaged(.headerChanged)
                }
                for section in Section.allCases { _ = try written.decrypt(section, key: key) }
            } catch let error as VaultError {
                let explanation = error.explanation(forFile: temporaryFile.description)
                throw Failure(
                    "\(path) was not replaced, because the new file failed its check. \(explanation)",
                    remedy: CommonRemedy.checkDisk
                )
            }
        }
    }

    /// The passphrase slot is reused. Every other slot is made again from the unlock methods and retired
    /// keys.
    private static func keySlots(for records: Records, keys: VaultKeys) -> [KeySlot] {
        let keyID = keys.dataKey.id
        let methodSlots = records.unlockMethods.compactMap { $0.keySlot(wrapping: keys.dataKey) }
        let rotationNotices = records.retiredKeys.filter { $0 != keys.dataKey }.map {
            KeySlot(retiring: $0, inFavorOf: keyID)
        }
        return Array(([keys.passphraseSlot] + methodSlots + rotationNotices).prefix(KeySlot.countLimit))
    }

    /// The file's bytes, up to its final checksum.
    private var contents: [UInt8] {
        Section.allCases.reduce(into: headerBytes) { $0 += ciphertexts[$1] ?? [] }
    }

    private func decrypt(_ section: Section, key: DataKey) throws -> Secret {
        // The header is the associated data and holds both nonces. A section therefore decrypts only together
        // with the header and the other section that it was written with.
        let text = Sodium.open(
            ciphertexts[section] ?? [], key: key.subkey(for: section), nonce: header[section].nonce,
            boundTo: headerBytes)
        guard let text else {
            throw VaultError.damaged(section == .accounts ? .accountsSection : .extrasSection)
        }
        return text
    }
}
