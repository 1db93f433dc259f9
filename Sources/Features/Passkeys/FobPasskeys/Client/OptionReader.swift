import FobText

/// One member of WebAuthn's JSON options. Errors give its path, never its value.
struct OptionReader {
    let json: JSON
    let path: String

    static let sizeLimit = 1 << 20
    private static let listLimit = 1000

    /// Takes the options by themselves, or under `publicKey`.
    static func root(_ text: [UInt8]) throws -> OptionReader {
        guard text.count <= sizeLimit else {
            throw WebAuthnError.type(
                "The options are larger than \(ByteSize.formatted(sizeLimit)), the limit.")
        }
        do { return try root(JSON(parsing: text)) } catch let error as MalformedText {
            throw WebAuthnError.type("The options cannot be read: \(error).")
        }
    }

    static func root(_ json: JSON) throws -> OptionReader {
        guard case .object = json else { throw WebAuthnError.type("The options must be a JSON object.") }
        return OptionReader(json: json.has("publicKey") ? json["publicKey"] : json, path: "")
    }

    /// `nil` if it is absent.
    subscript(name: String) -> OptionReader? {
        get throws {
            guard case .object = json else { throw wrong("an object") }
            return json[name] == .null ? nil : OptionReader(json: json[name], path: path(to: name))
        }
    }

    func required(_ name: String) throws -> OptionReader {
        guard let member = try self[name] else { throw WebAuthnError.type("\(path(to: name)) is missing.") }
        return member
    }

    func text(limit: Int = 1024) throws -> String {
        guard json.members.isEmpty, !json.isArray, json != .object([]) else { throw wrong("text") }
        guard json.string.utf8.count <= limit else {
            throw wrong("at most \(limit.withThousandsSeparators) bytes long")
        }
        return json.string
    }

    func bytes(_ count: ClosedRange<Int> = 0...65_536) throws -> [UInt8] {
        guard case .string(let text) = json, let bytes = Base64.decodeFromURL(text) else {
            throw wrong("base64url text")
        }
        guard count.contains(bytes.count) else {
            throw wrong("\(count.lowerBound) to \(count.upperBound.withThousandsSeparators) bytes long")
        }
        return bytes
    }

    func number() throws -> Double {
        guard let number = Double(json.string), number.isFinite else { throw wrong("a number") }
        return number
    }

    func flag() throws -> Bool {
        guard case .bool(let value) = json else { throw wrong("true or false") }
        return value
    }

    func list() throws -> [OptionReader] {
        guard json.isArray, json.items.count <= Self.listLimit else {
            throw wrong("a list of at most \(Self.listLimit.withThousandsSeparators)")
        }
        return json.items.enumerated().map { OptionReader(json: $1, path: "\(path)[\($0)]") }
    }

    func entries() throws -> [(key: String, value: OptionReader)] {
        guard case .object(let members) = json, members.count <= Self.listLimit else {
            throw wrong("an object of at most \(Self.listLimit.withThousandsSeparators) members")
        }
        return members.map { ($0.key, OptionReader(json: $0.value, path: "\(path)[…]")) }
    }

    private func path(to name: String) -> String { path.isEmpty ? name : "\(path).\(name)" }

    private func wrong(_ wanted: String) -> WebAuthnError {
        .type("\(path.nonBlank ?? "publicKey") must be \(wanted).")
    }
}
