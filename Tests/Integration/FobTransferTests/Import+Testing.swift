import FobLinux
import FobOTP
import FobTestSupport
import FobText
import FobTransfer
import FobVault

extension Import {
    init(
        password: String? = nil, keyFile: Path? = nil, format: String? = nil,
        _ read: (inout Import) throws -> Void
    ) throws {
        var tools = ImportTools()
        tools.password = password.map { Secret($0.utf8) }
        tools.keyFile = try keyFile?.bytes()
        try self.init(tools: tools, format: format)
        try read(&self)
    }

    init(_ path: Path, password: String? = nil, keyFile: Path? = nil, format: String? = nil) throws {
        try self.init(password: password, keyFile: keyFile, format: format) { try $0.read(path) }
    }

    init(_ text: String, password: String? = nil) throws {
        try self.init(bytes: Array(text.utf8), password: password)
    }

    init(bytes: [UInt8], password: String? = nil) throws {
        try self.init(password: password) { try $0.read(ImportFile(name: "file", bytes: bytes)) }
    }

    var entries: [AccountDetails] { sources.flatMap(\.accounts) }

    /// The causes of the skipped entries, as scripts see them.
    var causes: [String] { sources.flatMap(\.items).compactMap(\.skipReason?.cause.rawValue) }

    func report() throws -> ImportReport {
        var records = Records()
        return try ImportReport(applying: parsed, to: &records, at: 1)
    }

    /// What an empty vault holds after this import.
    func inVault() throws -> [AccountDetails] {
        var records = Records()
        _ = try ImportReport(applying: parsed, to: &records, at: 1)
        return records.completeDetails(of: records.accounts.active)
    }
}

/// The failure that `body` throws, or `nil` if it succeeds.
func failure(of body: () throws -> Import) -> Failure? {
    do {
        _ = try body()
        return nil
    } catch {
        return Failure(error)
    }
}

/// The message of the failure that `body` throws, or an empty string if it succeeds.
func failureText(of body: () throws -> Import) -> String { failure(of: body)?.description ?? "" }

/// The remedies of the failure that `body` throws.
func remedies(of body: () throws -> Import) -> [TransferRemedy] {
    failure(of: body)?.message.transferRemedies ?? []
}

extension Message {
    var transferRemedies: [TransferRemedy] { remedies.compactMap { $0 as? TransferRemedy } }
}

/// The files that Tests/Support/Peers/write_samples.py writes.
struct Samples {
    let scratch: ScratchFolder

    static let secret = "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ"

    init() throws {
        scratch = try ScratchFolder()
        try output(of: peer("write_samples.py"), "\(scratch.path)")
    }

    subscript(name: String) -> Path { scratch.path / name }

    func all() throws -> [Path] { try scratch.path.files().filter { $0.name != "manifest.json" } }
}
