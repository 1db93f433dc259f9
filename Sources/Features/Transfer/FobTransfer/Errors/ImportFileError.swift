import FobText

extension Failure.Code {
    /// The file is in no format that Fob can import.
    package static let unknownImportFormat = Failure.Code("unknownImportFormat")
    /// The file is encrypted, and its password is missing or wrong.
    package static let importFileLocked = Failure.Code("importFileLocked", category: .locked)
}

/// Why a whole file cannot be imported.
///
/// The code that finds the problem often has only bytes, so the file's name is filled in later.
struct ImportFileError: Error {
    /// Makes whole sentences about the file that has this name.
    typealias Wording = @Sendable (_ file: String) -> Message

    let code: Failure.Code
    private let wording: Wording

    init(code: Failure.Code = .failed, remedy: TransferRemedy? = nil, _ wording: @escaping Wording) {
        self.code = code
        self.wording = { wording($0).suggesting(remedy) }
    }

    init(code: Failure.Code = .failed, remedy: ImportFileRemedy, _ wording: @escaping Wording) {
        self.init(code: code) { wording($0).suggesting(remedy) }
    }

    func message(forFile name: String) -> Message { wording(name) }

    /// The same error, with more sentences at the end of its message.
    func adding(_ sentences: Message) -> ImportFileError {
        ImportFileError(code: code) { "\(wording($0)) \(sentences)" }
    }

    func suggesting(_ remedy: TransferRemedy) -> ImportFileError {
        ImportFileError(code: code, remedy: remedy, wording)
    }

    func suggesting(_ remedy: ImportFileRemedy) -> ImportFileError {
        ImportFileError(code: code, remedy: remedy, wording)
    }

    static let truncated = ImportFileError(remedy: .exportAgain) { "\($0) is cut short." }

    static let unknownFormat = ImportFileError(code: .unknownImportFormat, remedy: .listFormats) {
        "\($0) is in none of the formats that Fob knows."
    }

    static let textBeforeJSON = ImportFileError(code: .unknownImportFormat, remedy: .removeTextAroundJSON) {
        "\($0) seems to be JSON with other text around it."
    }

    static let tooLargeWhenUnpacked = overLimit {
        "\($0) is too large when unpacked. The limit is \(ByteSize.formatted(ImportFile.sizeLimit))."
    }

    /// - Parameter detail: A whole sentence that says what is wrong.
    static func damaged(_ detail: String) -> ImportFileError {
        ImportFileError(remedy: .exportAgain) { "\($0) is damaged. \(detail)" }
    }

    static func overLimit(_ wording: @escaping Wording) -> ImportFileError {
        ImportFileError(remedy: .exportLess, wording)
    }
}
