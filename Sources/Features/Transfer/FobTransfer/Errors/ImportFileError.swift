import FobOTP
import FobText

/// Why a whole file is refused.
struct ImportFileError: Error, Equatable {
    /// Follows the file's name, and ends with the way out.
    let predicate: String
    let code: Failure.Code

    var category: Failure.Category { code.category }

    init(_ predicate: String, code: Failure.Code = .failed) {
        self.predicate = predicate
        self.code = code
    }

    static let truncated = damaged("it is cut short")

    static let unknownFormat = ImportFileError(
        "is in none of the formats that Fob knows. 'fob help import' lists them.")

    static func damaged(_ how: String) -> ImportFileError {
        ImportFileError("is damaged: \(how). Export it again.")
    }

    static func pastLimit(_ what: String, limit: String) -> ImportFileError {
        ImportFileError("\(what); the limit is \(limit). Export less, or with lighter settings.")
    }
}

/// Binary values that a file as a whole depends on.
extension String {
    func base64Bytes() throws -> [UInt8] {
        guard let bytes = Base64.decode(self) else { throw ImportFileError.damaged("a value is not base64") }
        return bytes
    }

    func hexBytes() throws -> [UInt8] {
        guard let bytes = try? Secret(hex: self) else {
            throw ImportFileError.damaged("a value is not hexadecimal")
        }
        return bytes.revealBytes()
    }
}
