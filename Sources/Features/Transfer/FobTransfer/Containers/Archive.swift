internal import CFobArchive
import FobText
import Glibc

/// Reads ZIP and gzip through libarchive. Members are read only into memory, so their paths are never used.
enum Archive {
    struct Member {
        let name: String
        let isEncrypted: Bool
        /// The member's position in the archive. Names can repeat, and those that are not UTF-8 can seem to.
        fileprivate let index: Int
    }

    static func members(ofZIP bytes: [UInt8]) throws -> [Member] {
        try withArchive(bytes, setUp: { archive_read_support_format_zip_seekable($0) }) { archive in
            var members: [Member] = []
            while let member = try next(in: archive) {
                members.append(member)
                guard members.count <= 100_000 else {
                    throw ImportFileError.overLimit { "\($0) holds too many files. The limit is 100,000." }
                }
            }
            return members
        }
    }

    /// Returns a member's contents, or `nil` if `password` does not open it.
    static func extract(_ wanted: Member, fromZIP bytes: [UInt8], password: String? = nil) throws -> [UInt8]?
    {
        func setUp(_ archive: OpaquePointer) {
            archive_read_support_format_zip_seekable(archive)
            if let password { archive_read_add_passphrase(archive, password) }
        }
        return try withArchive(bytes, setUp: setUp) { archive in
            while let member = try next(in: archive), member.index != wanted.index {}
            let contents = try data(in: archive)
            // libarchive fails in the same way for a wrong password and for damage.
            if contents == nil, !wanted.isEncrypted { throw damaged }
            return contents
        }
    }

    /// Returns the contents of many members in one pass, by name. One that is missing or too large is left out.
    static func extract(_ names: Set<String>, fromZIP bytes: [UInt8], skippingLargerThan limit: Int) throws
        -> [String: [UInt8]]
    {
        try withArchive(bytes, setUp: { archive_read_support_format_zip_seekable($0) }) { archive in
            var members: [String: [UInt8]] = [:]
            var unpackedSize = 0
            while let member = try next(in: archive) {
                guard names.contains(member.name) else { continue }
                guard let contents = try data(in: archive) else { throw damaged }
                unpackedSize += contents.count
                guard unpackedSize <= ImportFile.sizeLimit else { throw ImportFileError.tooLargeWhenUnpacked }
                if contents.count <= limit { members[member.name] = contents }
            }
            return members
        }
    }

    static func gunzip(_ bytes: [UInt8]) throws -> [UInt8] {
        func setUp(_ archive: OpaquePointer) {
            archive_read_support_filter_gzip(archive)
            archive_read_support_format_raw(archive)
        }
        return try withArchive(bytes, setUp: setUp) { archive in
            guard try next(in: archive) != nil, let contents = try data(in: archive) else { throw damaged }
            return contents
        }
    }

    private static let damaged = ImportFileError.damaged("Its compressed data is cut short or broken.")

    private static func withArchive<Result>(
        _ bytes: [UInt8], setUp: (OpaquePointer) -> Void, _ body: (OpaquePointer) throws -> Result
    ) throws -> Result {
        guard let archive = archive_read_new() else { throw damaged }
        defer { archive_read_free(archive) }
        // libarchive gives names in the thread's character set, and drops those that it cannot convert.
        let utf8 = newlocale(1 << LC_CTYPE, "C.UTF-8", nil)
        let previous = uselocale(utf8)
        defer {
            uselocale(previous)
            if let utf8 { freelocale(utf8) }
        }
        setUp(archive)
        return try bytes.withUnsafeBytes { bytes in
            guard archive_read_open_memory(archive, bytes.baseAddress, bytes.count) == ARCHIVE_OK else {
                throw damaged
            }
            return try body(archive)
        }
    }

    private static func next(in archive: OpaquePointer) throws -> Member? {
        var entry: OpaquePointer?
        let status = archive_read_next_header(archive, &entry)
        guard status != ARCHIVE_EOF else { return nil }
        // A warning means a name that cannot be converted. That member then has an empty name.
        guard status == ARCHIVE_OK || status == ARCHIVE_WARN else { throw damaged }
        return Member(
            name: archive_entry_pathname(entry).map { String(cString: $0) } ?? "",
            isEncrypted: archive_entry_is_encrypted(entry) != 0, index: Int(archive_file_count(archive)) - 1)
    }

    /// Reads the current member. It counts the bytes that come out, since the size that a file states can be false.
    private static func data(in archive: OpaquePointer) throws -> [UInt8]? {
        var contents: [UInt8] = []
        var chunk = [UInt8](repeating: 0, count: 1 << 18)
        while true {
            let count = archive_read_data(archive, &chunk, chunk.count)
            if count == 0 { return contents }
            guard count > 0 else { return nil }
            guard contents.count + count <= ImportFile.sizeLimit else {
                throw ImportFileError.tooLargeWhenUnpacked
            }
            contents += chunk[..<count]
        }
    }
}
