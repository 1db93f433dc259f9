import FobOTP
import FobText
import FoundationEssentials

/// Reads one member of WebAuthn's JSON, within limits. An error gives the member's path, never its value.
package struct OptionReader {
    private let json: JSON
    private let path: String

    package static let sizeLimit = 1 << 20
    private static let listLimit = 1000

    package static let tooLarge = WebAuthnError(
        .invalidOptions, message: "The options are larger than \(ByteSize.formatted(sizeLimit)), the limit.")

    /// Reads options that stand alone or under `publicKey`.
    package static func root(_ text: [UInt8]) throws -> OptionReader {
        guard text.count <= sizeLimit else { throw tooLarge }
        let json: JSON
        do {
            json = try JSON(parsing: text)
        } catch {
            throw invalid("The options cannot be read. \(error)")
        }
        return try root(json)
    }

    package static func root(_ json: JSON) throws -> OptionReader {
        guard case .object = json else { throw invalid("The options must be a JSON object.") }
        return OptionReader(json: json.has("publicKey") ? json["publicKey"] : json, path: "")
    }

    /// The member of that name, or `nil` if it is absent or `null`.
    subscript(name: String) -> OptionReader? {
        get throws {
            guard case .object = json else { throw Self.invalid("\(displayPath) must be an object.") }
            return json[name] == .null ? nil : OptionReader(json: json[name], path: path(to: name))
        }
    }

    func required(_ name: String) throws -> OptionReader {
        guard let member = try self[name] else { throw Self.invalid("\(path(to: name)) is missing.") }
        return member
    }

    /// A number or a Boolean counts as its text, as it does in a browser.
    func text() throws -> String {
        switch json {
        case .array, .object: throw Self.invalid("\(displayPath) must be text.")
        default: break
        }
        let limit = 1024
        guard json.string.utf8.count <= limit else {
            throw Self.invalid("\(displayPath) must be at most \(limit.withThousandsSeparators) bytes long.")
        }
        return json.string
    }

    /// The case that the text names. WebAuthn treats an unknown word as absent.
    func word<Word: RawRepresentable<String>>() throws -> Word? { try Word(rawValue: text()) }

    /// The texts of a list that is only a hint, so that anything else in it is skipped.
    var hints: [String] { ((try? list()) ?? []).compactMap { try? $0.text() } }

    func data(size: ClosedRange<Int> = 0...65_536) throws -> Data { try Data(bytes(size: size)) }

    func secret() throws -> Secret { try Secret(bytes(size: 0...Self.sizeLimit)) }

    private func bytes(size: ClosedRange<Int>) throws -> [UInt8] {
        guard case .string(let text) = json, let bytes = Base64.decodeFromURL(text) else {
            throw Self.invalid("\(displayPath) must be base64url text.")
        }
        guard size.contains(bytes.count) else {
            throw Self.invalid(
                "\(displayPath) must be \(size.lowerBound) to \(size.upperBound.withThousandsSeparators) bytes long."
            )
        }
        return bytes
    }

    func number() throws -> Double {
        guard let number = Double(json.string), number.isFinite else {
            throw Self.invalid("\(displayPath) must be a number.")
        }
        return number
    }

    /// A count of milliseconds, clamped to the range of WebIDL's `unsigned long`.
    func duration() throws -> Duration { try .milliseconds(min(max(number(), 0), Double(UInt32.max))) }

    func boolean() throws -> Bool {
        guard case .bool(let value) = json else {
            throw Self.invalid("\(displayPath) must be true or false.")
        }
        return value
    }

    func list() throws -> [OptionReader] {
        guard json.isArray, json.items.count <= Self.listLimit else {
            throw Self.invalid(
                "\(displayPath) must be a list of at most \(Self.listLimit.withThousandsSeparators).")
        }
        return json.items.enumerated().map { OptionReader(json: $1, path: "\(path)[\($0)]") }
    }

    func entries() throws -> [(key: String, value: OptionReader)] {
        guard case .object(let members) = json, members.count <= Self.listLimit else {
            throw Self.invalid(
                "\(displayPath) must be an object of at most \(Self.listLimit.withThousandsSeparators) members."
            )
        }
        return members.map { ($0.key, OptionReader(json: $0.value, path: "\(path)[…]")) }
    }

    private var displayPath: String { path.isEmpty ? "publicKey" : path }

    private func path(to name: String) -> String { path.isEmpty ? name : "\(path).\(name)" }

    private static func invalid(_ message: String) -> WebAuthnError {
        WebAuthnError(.invalidOptions, message: message)
    }
}
