import FobLinux
import FobTestSupport
import FobText

/// A target of the package, as SwiftPM reads it from Package.swift.
struct Module: Sendable {
    let name: String
    /// The folder from the repository's root, such as `Sources/Base/FobText`.
    let folder: String
    let dependencies: Set<String>
    let isProduct: Bool

    private static let loaded = Result { try load() }

    static func all() throws -> [Module] { try loaded.get() }

    static func named(_ name: String) throws -> Module {
        guard let module = try all().first(where: { $0.name == name }) else {
            throw Failure("Package.swift has no target named \(name).")
        }
        return module
    }

    static func all(in folders: String...) throws -> [Module] {
        try all().filter { module in folders.contains(where: module.isIn) }
    }

    func isIn(_ parent: String) -> Bool { folder.hasPrefix(parent + "/") }

    /// The name of the feature's folder, or `nil` outside `Sources/Features`.
    var feature: String? { isIn("Sources/Features") ? String(folder.split(separator: "/")[2]) : nil }

    /// Every module that is linked in with this one.
    func transitiveDependencies() throws -> [Module] {
        var names: Set<String> = []
        var pending = Array(dependencies)
        while let name = pending.popLast() {
            if names.insert(name).inserted { pending += try Self.named(name).dependencies }
        }
        return try names.sorted().map(Self.named)
    }

    func swiftFiles() throws -> [Path] {
        try (repository / folder).resolved.files().filter { $0.name.hasSuffix(".swift") }
    }

    /// The modules that `file` imports, the system's included.
    static func imports(of file: Path) throws -> Set<String> {
        let statement =
            /^\s*(?:@\w+ |public |package |internal )*import (?:(?:struct|class|enum|protocol|func) )?(\w+)/
        let lines = try file.text().split(separator: "\n").filter { $0.contains("import ") }
        return Set(lines.compactMap { $0.firstMatch(of: statement).map { String($0.1) } })
    }

    func imports() throws -> Set<String> { Set(try swiftFiles().flatMap(Self.imports)) }

    private static func load() throws -> [Module] {
        // The running `swift test` holds the lock of the usual build folder.
        let scratch = try ScratchFolder()
        defer { withExtendedLifetime(scratch) {} }
        let text = try output(
            of: "swift", "package", "--package-path", "\(repository)", "--scratch-path", "\(scratch.path)",
            "dump-package", environment: ["PATH": Environment.current["PATH"] ?? "", "FOB_FUZZ": "1"])
        let manifest = try JSON(parsing: text)
        let libraries = manifest["products"].items.filter { $0["type"].has("library") }.map {
            $0["name"].string
        }
        return manifest["targets"].items.map { target in
            // A dependency that is given as `.target(name:)` is a program that a test runs, and is not imported.
            let dependencies = target["dependencies"].items.compactMap { $0["byName"].items.first?.string }
            return Module(
                name: target["name"].string, folder: target["path"].string, dependencies: Set(dependencies),
                isProduct: libraries.contains(target["name"].string))
        }
    }
}
