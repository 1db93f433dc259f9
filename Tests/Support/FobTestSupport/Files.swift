import FobLinux
import FobText
import Foundation

/// The repository, wherever it was cloned.
package let repository = Path(#filePath).parent.parent.parent.parent

/// The `fob` that was built beside the tests.
package let fobProgram = (Path("/proc/self/exe").resolved.parent / "fob").description

/// Files from outside the project. Tests that need them are reported as skipped if `FOB_CORPUS` is not set.
package enum Corpus {
    package static let folder = ProcessInfo.processInfo.environment["FOB_CORPUS"].flatMap {
        $0.isEmpty ? nil : Path($0)
    }

    package static var isPresent: Bool { folder != nil }

    package static func path(_ name: String) -> Path { (folder ?? Path("/nonexistent")) / name }

    package static func records(_ name: String) throws -> [[String: Any]] { try parseJSON(path(name).text()) }
}

/// Parses with Foundation's `JSONSerialization`, so that tests do not check Fob's JSON with Fob's own parser.
package func parseJSON<Value>(_ text: String) throws -> Value {
    guard let value = try JSONSerialization.jsonObject(with: Data(text.utf8)) as? Value else {
        throw Failure("The JSON is not a \(Value.self): \(text)")
    }
    return value
}

/// A temporary folder that is removed when this object is released.
package final class ScratchFolder: Sendable {
    package let path: Path

    package init() throws { path = try Path.makeTemporaryFolder(prefix: "fob-test-") }

    deinit { try? path.removeTree() }

    package func file(_ name: String, _ text: String) throws -> Path {
        try file(name, bytes: Array(text.utf8))
    }

    package func file(_ name: String, bytes: [UInt8]) throws -> Path {
        try (path / name).parent.makeFolder()
        try (path / name).overwrite(bytes)
        return path / name
    }
}

extension Path {
    package func bytes() throws -> [UInt8] { Array(try Data(contentsOf: URL(fileURLWithPath: description))) }

    package func text() throws -> String { String(decoding: try bytes(), as: UTF8.self) }

    package func overwrite(_ bytes: [UInt8]) throws {
        try Data(bytes).write(to: URL(fileURLWithPath: description))
    }

    /// Flips one bit. A negative offset counts from the end.
    package func flipByte(at offset: Int) throws {
        var bytes = try bytes()
        bytes[(offset + bytes.count) % bytes.count] ^= 0x10
        try overwrite(bytes)
    }

    /// Every file beneath this folder.
    package func files() throws -> [Path] { try children().flatMap { $0.isFolder ? try $0.files() : [$0] } }

    package var permissions: Int? {
        (try? FileManager.default.attributesOfItem(atPath: description))?[.posixPermissions] as? Int
    }
}
