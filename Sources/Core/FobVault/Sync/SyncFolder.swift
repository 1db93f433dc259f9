import FobOTP
import FobSupport

/// A folder that something else keeps the same on every computer. Each device writes one file there.
package struct SyncFolder: Sendable {
    /// A file that is, or was meant to be, a vault file.
    package struct Member: Sendable {
        package let path: Path
        let reading: Result<Header, any Error>

        /// `nil` if it cannot be read.
        package var header: Header? { try? reading.get() }

        var isOfNewerFormat: Bool {
            if case .failure(VaultError.newerFormat) = reading { true } else { false }
        }

        /// The device that the file is named after. A sync engine's conflict copy has none.
        var device: RecordID? {
            path.suffix == "fob" ? RecordID(String(path.name.dropLast(".fob".count))) : nil
        }
    }

    /// A member that a passphrase has opened.
    package struct Opened: Sendable {
        let keys: VaultKeys
        let records: Records
    }

    package let path: Path

    package init(_ path: Path) { self.path = path }

    func file(of device: RecordID) -> Path { path / "\(device).fob" }

    /// Hidden files are sync engines' unfinished ones, and other files are none of Fob's business.
    package func members() throws -> [Member] {
        try path.children().filter {
            !$0.name.hasPrefix(".") && $0.name.contains(".fob") && $0.status?.isFile == true
        }
        .map { path in
            Member(path: path, reading: Result { try VaultFile(path: path, extent: .header).header })
        }
    }

    /// The folder that `file` is one computer's file in.
    package static func around(_ file: Path) -> SyncFolder? {
        let folder = SyncFolder(file.parent)
        return (try? folder.members())?.contains { $0.device != nil && $0.path.name == file.name } == true
            ? folder : nil
    }

    package var hasDeviceFiles: Bool {
        (try? members().contains { $0.device != nil && $0.header != nil }) == true
    }
}

extension [SyncFolder.Member] {
    /// The latest of these files that `passphrase` opens.
    package func open(with passphrase: Passphrase) throws -> SyncFolder.Opened? {
        let headers = compactMap(\.header)
        func laterCount(_ header: Header?) -> Int { headers.count { $0.claimsToRetire(header?.keyID ?? []) } }
        // Each try costs a key derivation, so a folder of strangers' files gets only so many.
        var tried: [(slot: KeySlot, key: DataKey?)] = []
        for member in map({ ($0, laterCount($0.header)) }).sorted(by: { $0.1 < $1.1 }).map(\.0) {
            guard let file = try? VaultFile(path: member.path), let slot = try? file.header.passphraseSlot(),
                (try? file.header.cost()) != nil
            else { continue }
            if !tried.contains(where: { $0.slot == slot }), tried.count < 12 {
                tried.append((slot, try file.header.dataKey(passphrase: passphrase)))
            }
            guard let key = tried.first(where: { $0.slot == slot })?.key,
                let records = try? file.records(key: key)
            else { continue }
            return SyncFolder.Opened(
                keys: try VaultKeys(of: file.header, dataKey: key), records: records.shared)
        }
        return nil
    }
}
