internal import CFobSQLite
import FobLinux
import FobText

/// Another app's database, read by SQLite. Nothing is written, and no view or trigger in the file is run.
final class SQLiteDatabase {
    static let signature = Array("SQLite format 3\0".utf8)

    private var handle: OpaquePointer?

    /// Whether this is one of the files that SQLite keeps beside a database.
    static func isJournal(_ path: Path) -> Bool {
        ["-wal", "-shm", "-journal"].contains {
            path.name.hasSuffix($0) && !(path.parent / String(path.name.dropLast($0.count))).isAbsent
        }
    }

    init(_ file: ImportFile) throws {
        if let path = file.path, Path("\(path.resolved)-wal").status?.size ?? 0 > 0 {
            // The latest accounts are in the write-ahead log. Reading it without locks avoids creating a -shm file.
            try check(sqlite3_open_v2(path.resolved.description, &handle, SQLITE_OPEN_READONLY, "unix-none"))
            try check(sqlite3_exec(handle, "PRAGMA locking_mode = EXCLUSIVE", nil, nil, nil))
        } else {
            try check(sqlite3_open_v2(":memory:", &handle, SQLITE_OPEN_READWRITE, nil))
            try load(file.bytes)
        }
        // This stops a query that would never end. No real table takes so many steps.
        sqlite3_progress_handler(handle, 50_000_000, { _ in 1 }, nil)
        sqlite3_limit(handle, SQLITE_LIMIT_LENGTH, 1 << 20)
        try check(
            sqlite3_exec(handle, "PRAGMA trusted_schema = OFF; PRAGMA cell_size_check = ON", nil, nil, nil))
    }

    deinit { sqlite3_close(handle) }

    /// The rows of a table as JSON objects with string values, or `nil` if there is no such table.
    func rows(of table: StaticString) throws -> [JSON]? {
        let isTable =
            "SELECT 1 FROM sqlite_master WHERE name = '\(table)' AND type = 'table' AND rootpage > 0"
        return try query(isTable).isEmpty ? nil : query("SELECT * FROM \(table)")
    }

    private func load(_ bytes: [UInt8]) throws {
        guard bytes.count >= 100,
            let copy = sqlite3_malloc64(UInt64(bytes.count))?.assumingMemoryBound(to: UInt8.self)
        else {
            throw ImportFileError.truncated
        }
        copy.update(from: bytes, count: bytes.count)
        // Bytes 18 and 19 can ask for a write-ahead log, which a database in memory cannot have.
        copy.advanced(by: 18).update(repeating: 1, count: 2)
        let flags = UInt32(SQLITE_DESERIALIZE_FREEONCLOSE | SQLITE_DESERIALIZE_READONLY)
        try check(sqlite3_deserialize(handle, "main", copy, Int64(bytes.count), Int64(bytes.count), flags))
    }

    private func query(_ text: String) throws -> [JSON] {
        var statement: OpaquePointer?
        try check(sqlite3_prepare_v2(handle, text, -1, &statement, nil))
        defer { sqlite3_finalize(statement) }
        var rows: [JSON] = []
        var size = 0
        while case let status = sqlite3_step(statement), status != SQLITE_DONE {
            guard status == SQLITE_ROW else { throw Self.damaged }
            let members = (0..<sqlite3_column_count(statement)).map { column in
                JSON.Member(
                    sqlite3_column_name(statement, column).map { String(cString: $0) } ?? "",
                    sqlite3_column_text(statement, column).map { .string(String(cString: $0)) } ?? .null)
            }
            size += members.reduce(0) { $0 + 64 + $1.value.string.utf8.count }
            guard size <= ImportFile.sizeLimit else { throw ImportFileError.tooLargeWhenUnpacked }
            rows.append(.object(members))
            try ParsedEntry.checkCount(rows.count)
        }
        return rows
    }

    private static let damaged = ImportFileError.damaged("The database is cut short or broken.")

    private func check(_ status: Int32) throws { if status != SQLITE_OK { throw Self.damaged } }
}
