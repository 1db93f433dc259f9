import FobLinux
import FobOTP
import FobText

/// A vault, a backup or a saved copy, still sealed.
package struct VaultFile: Sendable {
    /// How much of a file to read.
    package enum ReadScope {
        case header
        /// What fetching a code needs. Icons and the like are not even read from disk.
        case accounts
        /// Everything, checked against the file's checksum.
        case whole
    }

    package let header: Header
    private let headerBytes: [UInt8]
    private var sealed: [Section: [UInt8]] = [:]

    package static let sizeLimit = 256 << 20

    package init(path: Path, scope extent: ReadScope = .whole) throws {
        // Opening a named pipe would wait for ever.
        guard path.status?.isFile != false else { throw VaultError.notAVault }
        try self.init(reading: path.open(), scope: extent)
    }

    package init(bytes: [UInt8]) throws {
        try self.init(reading: .memoryFile(holding: bytes), scope: .whole)
    }

    private init(reading file: FileDescriptor, scope extent: ReadScope) throws {
        let size = try file.status().size
        guard size <= Self.sizeLimit else { throw VaultError.tooLarge }
        (header, headerBytes) = try Header.read(from: file)
        guard extent != .header else { return }
        var end = headerBytes.count
        for section in extent == .whole ? Section.allCases : [.accounts] {
            end += header[section].size
            guard end <= size else { throw VaultError.damaged(.truncated) }
            sealed[section] = try file.read(count: header[section].size)
        }
        guard extent == .whole else { return }
        guard try file.read(count: Header.checksumSize + 1) == Header.checksum(contents) else {
            throw VaultError.damaged(.fileChecksum)
        }
    }

    /// Seals `records`. Every way in but the passphrase is renewed from the slot records among them.
    init(sealing records: Records, with keys: VaultKeys) throws {
        let texts = Section.allCases.map { ($0, $0.encode(records)) }
        let infos = texts.map {
            Header.SectionInfo(nonce: Sodium.random(Sodium.nonceSize), size: $1.count + Sodium.tagSize)
        }
        let keyID = keys.dataKey.id
        let notices = records.retiredKeys.filter { $0 != keys.dataKey }.map {
            KeySlot(retiring: $0, inFavorOf: keyID)
        }
        let slots = Array(
            ([keys.passphraseSlot] + records.unlockMethods.compactMap { $0.keySlot(wrapping: keys.dataKey) }
                + notices).prefix(
                    KeySlot.countLimit))
        header = Header(
            vaultID: keys.vaultID, keyID: keyID, accounts: infos[0], extras: infos[1], slots: slots)
        headerBytes = header.encoded()
        guard headerBytes.count + infos[0].size + infos[1].size + Header.checksumSize <= Self.sizeLimit else {
            throw Failure(
                "The vault would pass \(ByteSize.formatted(Self.sizeLimit)), the limit. Remove and purge some accounts first.",
                code: .limitExceeded
            )
        }
        for (section, text) in texts {
            sealed[section] = Sodium.seal(
                text, key: keys.dataKey.subkey(for: section), nonce: header[section].nonce,
                boundTo: headerBytes)
        }
    }

    /// Whether `bytes` start as every vault file does, however damaged the rest is.
    package static func startsWithMagic(_ bytes: some Sequence<UInt8>) -> Bool {
        bytes.starts(with: Header.magic)
    }

    /// The records of the sections that were read.
    package func records(key: DataKey, where isWanted: Vault.Filter? = nil) throws -> Records {
        guard key.id == header.keyID else { throw VaultError.otherKey }
        var records = Records()
        for section in Section.allCases where sealed[section] != nil {
            records.merge(try Section.decode(open(section, key: key), where: isWanted))
        }
        return records
    }

    /// Replaces the file at `path`, once the new one has been read back and decrypted.
    ///
    /// - Returns: Whether the disk confirmed the replacement.
    @discardableResult
    func write(to path: Path, checkingWith key: DataKey) throws -> Bool {
        let contents = contents
        return try path.replace(with: contents + Header.checksum(contents)) { draft in
            do {
                let written = try VaultFile(path: draft)
                guard written.headerBytes == headerBytes else {
                    throw VaultError.damaged(.headerChanged)
                }
                for section in Section.allCases { _ = try written.open(section, key: key) }
            } catch let error as VaultError {
                let explanation = error.explanation(forFile: draft.description)
                throw Failure("What was written for \(path) was not used. \(explanation) Check the disk.")
            }
        }
    }

    private var contents: [UInt8] { Section.allCases.reduce(into: headerBytes) { $0 += sealed[$1] ?? [] } }

    private func open(_ section: Section, key: DataKey) throws -> Secret {
        // The header holds both nonces, so a section opens only beside the one that it was written with.
        let text = Sodium.open(
            sealed[section] ?? [], key: key.subkey(for: section), nonce: header[section].nonce,
            boundTo: headerBytes)
        guard let text else {
            throw VaultError.damaged(section == .accounts ? .accountsSection : .extrasSection)
        }
        return text
    }
}
