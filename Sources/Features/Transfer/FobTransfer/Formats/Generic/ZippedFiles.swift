import FobLinux
import FobText

/// Any other ZIP file, such as WinAuth's. Each file in it is read as if it had been unpacked.
enum ZippedFiles: ImportFormat {
    static let names = ["zip", "winauth"]
    static let title = "ZIP"

    static func recognizes(_ file: ImportFile) -> Bool { file.zipMember { _ in true } != nil }

    static func read(_ file: ImportFile, with context: ImportContext) throws -> [ParsedEntry] {
        let members = try Archive.members(ofZIP: file.bytes).filter {
            !$0.name.hasSuffix("/") && !isFinderMetadata(Path($0.name).name)
        }
        guard members.count <= 100 else {
            throw ImportFileError.overLimit { "\($0) holds too many files. The limit is 100." }
        }
        // Some apps include the same accounts twice: as data, and as a page to print. Pages are read last, so that
        // their duplicates can be dropped.
        let pages = members.filter { $0.name.hasSuffix(".html") }
        let otherMembers = members.filter { !$0.name.hasSuffix(".html") }
        var entries: [ParsedEntry] = []
        var unreadable: [ParsedEntry] = []
        var unpackedSize = 0
        for member in otherMembers + pages {
            let name = Path(member.name).name
            func skip(_ error: ImportFileError) {
                let reason = SkipReason(.unreadable, error.message(forFile: "The file"))
                unreadable.append(ParsedEntry(skipping: name, because: reason))
            }
            let inner = try context.unpack(member, from: file)
            unpackedSize += inner.bytes.count
            guard unpackedSize <= ImportFile.sizeLimit else { throw ImportFileError.tooLargeWhenUnpacked }
            if let error = UnsupportedFileType.error(for: inner) {
                skip(error)
                continue
            }
            do {
                entries += try newEntries(in: inner, besides: entries, with: context)
            } catch let error as ImportFileError where error.code == .unknownImportFormat {
                skip(error)
            }
        }
        guard unreadable.count < members.count else {
            throw ImportFileError(code: .unknownImportFormat, remedy: .listFormats) {
                "\($0) holds none of the formats that Fob knows."
            }
        }
        return entries + unreadable
    }

    /// macOS adds these files to a ZIP file. Any other hidden file is read, since it could be `.google_authenticator`.
    private static func isFinderMetadata(_ name: String) -> Bool {
        name.hasPrefix("._") || name == ".DS_Store"
    }

    private static func newEntries(
        in file: ImportFile, besides known: [ParsedEntry], with context: ImportContext
    ) throws -> [ParsedEntry] {
        guard let format = file.innerFormat else { throw ImportFileError.unknownFormat }
        let entries = try context.read(file, as: format)
        guard format == WebPage.self else { return entries }
        let knownGenerators = Set(known.compactMap(\.generator))
        return entries.filter { entry in
            guard let generator = entry.generator else { return true }
            return !knownGenerators.contains(generator)
        }
    }
}
