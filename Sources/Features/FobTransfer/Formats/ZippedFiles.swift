import FobSupport

/// Any other ZIP, such as WinAuth's: each file in it is read as if it had been unpacked.
enum ZippedFiles: ImportFormat {
    static let names = ["zip", "winauth"]

    static func recognises(_ file: ImportFile) -> Bool { file.zipMember { _ in true } != nil }

    static func read(_ file: ImportFile, with reading: Reading) throws -> [Candidate] {
        let members = try Archive.members(ofZIP: file.bytes).filter {
            !$0.name.hasSuffix("/") && !Path($0.name).name.hasPrefix(".")
        }
        guard members.count <= 100 else { throw FileProblem.pastLimit("has too many files", limit: "100") }
        var (candidates, unknown, size) = ([Candidate](), [Candidate](), 0)
        for member in members {
            let inner = try reading.unpack(member, from: file)
            size += inner.bytes.count
            guard size <= ImportFile.sizeLimit else { throw Archive.tooLarge }
            if let format = inner.innerFormat {
                candidates += try format.read(inner, with: reading)
            } else {
                let skip = Skip(cause: "unreadable", reason: "It is in no format that Fob knows.")
                unknown.append(Candidate(issuer: Path(member.name).name, name: "") { throw skip })
            }
        }
        guard unknown.count < members.count else {
            throw FileProblem("holds none of the formats that Fob knows. 'fob help import' lists them.")
        }
        return candidates + unknown
    }
}
