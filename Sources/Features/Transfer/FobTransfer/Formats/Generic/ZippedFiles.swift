import FobLinux

/// Any other ZIP, such as WinAuth's: each file in it is read as if it had been unpacked.
enum ZippedFiles: ImportFormat {
    static let names = ["zip", "winauth"]
    static let title = "ZIP"

    static func recognizes(_ file: ImportFile) -> Bool { file.zipMember { _ in true } != nil }

    static func read(_ file: ImportFile, with context: ImportContext) throws -> [ParsedEntry] {
        let members = try Archive.members(ofZIP: file.bytes).filter {
            !$0.name.hasSuffix("/") && !Path($0.name).name.hasPrefix(".")
        }
        guard members.count <= 100 else {
            throw ImportFileError.pastLimit("has too many files", limit: "100")
        }
        var (candidates, unknown, size) = ([ParsedEntry](), [ParsedEntry](), 0)
        for member in members.filter({ !$0.name.hasSuffix(".html") })
            + members.filter({ $0.name.hasSuffix(".html") })
        {
            let inner = try context.unpack(member, from: file)
            size += inner.bytes.count
            guard size <= ImportFile.sizeLimit else { throw Archive.tooLarge }
            do {
                if let problem = UnsupportedFileType.problem(with: inner) {
                    throw SkipReason(cause: "unreadable", reason: "It \(problem.predicate)")
                }
                guard let format = inner.innerFormat else { throw ImportFileError.unknownFormat }
                let found = try context.read(inner, as: format)
                // Some apps put the same accounts in twice: as data, and as a page to print.
                let known = format == WebPage.self ? Set(candidates.compactMap(\.generator)) : []
                candidates += found.filter { $0.generator.map(known.contains) != true }
            } catch let skip as SkipReason {
                unknown.append(ParsedEntry(skipping: Path(member.name).name, because: skip))
            } catch let problem as ImportFileError where problem == .unknownFormat {
                let skip = SkipReason(cause: "unreadable", reason: "It is in no format that Fob knows.")
                unknown.append(ParsedEntry(skipping: Path(member.name).name, because: skip))
            }
        }
        guard unknown.count < members.count else {
            throw ImportFileError("holds none of the formats that Fob knows. 'fob help import' lists them.")
        }
        return candidates + unknown
    }
}
