/// WinAuth's zipped list of links.
enum WinAuth: ImportFormat {
    static let names = ["winauth"]

    static func recognises(_ file: ImportFile) -> Bool { member(of: file) != nil }

    static func read(_ file: ImportFile, with reading: Reading) throws -> [Candidate] {
        try LinkList.read(member(of: file).map { try reading.extract($0, from: file) } ?? file, with: reading)
    }

    /// The list is named after the archive, which the user may have called anything.
    private static func member(of file: ImportFile) -> Archive.Member? {
        file.zipMember { $0.hasPrefix("winauth") && $0.hasSuffix(".txt") }
            ?? file.zipMember { $0.hasSuffix(".txt") }
    }
}
