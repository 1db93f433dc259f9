import FobText
import FoundationEssentials

/// Carries a JSON value through `Codable`, so that typed values and JSON strings share one reader and one writer.
struct CodableJSON {
    let json: JSON

    /// No member that Fob reads is nested this deeply, so anything deeper is dropped.
    private static let depthLimit = 16

    init(_ json: JSON) { self.json = json }

    /// Decodes a value with `read`, and reports what `read` rejects as a `DecodingError`.
    static func decode<Value>(from decoder: any Decoder, read: (OptionReader) throws -> Value) throws -> Value
    {
        let json = try CodableJSON(from: decoder, depth: 0).json
        do {
            return try read(.root(json))
        } catch let error as WebAuthnError {
            throw DecodingError.dataCorrupted(
                .init(codingPath: decoder.codingPath, debugDescription: error.message, underlyingError: error)
            )
        }
    }

    private init(from decoder: any Decoder, depth: Int) throws {
        guard depth < Self.depthLimit else {
            json = .null
            return
        }
        if let object = try? decoder.container(keyedBy: Key.self) {
            let members = try object.allKeys.map { key in
                let value = try CodableJSON(from: object.superDecoder(forKey: key), depth: depth + 1)
                return JSON.Member(key.stringValue, value.json)
            }
            json = .object(members)
        } else if var list = try? decoder.unkeyedContainer() {
            var items: [JSON] = []
            while !list.isAtEnd {
                try items.append(CodableJSON(from: list.superDecoder(), depth: depth + 1).json)
            }
            json = .array(items)
        } else {
            json = try Self.scalar(in: decoder.singleValueContainer())
        }
    }

    private static func scalar(in container: any SingleValueDecodingContainer) throws -> JSON {
        if container.decodeNil() { return .null }
        if let text = try? container.decode(String.self) { return .string(text) }
        if let boolean = try? container.decode(Bool.self) { return .bool(boolean) }
        return .number(String(try container.decode(Double.self)))
    }

    private struct Key: CodingKey {
        let stringValue: String
        var intValue: Int? { nil }

        init(stringValue: String) { self.stringValue = stringValue }
        init?(intValue: Int) { nil }
    }
}

extension CodableJSON: Encodable {
    func encode(to encoder: any Encoder) throws {
        if case .object(let members) = json {
            var object = encoder.container(keyedBy: Key.self)
            for member in members {
                try object.encode(CodableJSON(member.value), forKey: Key(stringValue: member.key))
            }
            return
        }
        var container = encoder.singleValueContainer()
        switch json {
        case .array(let items): try container.encode(items.map(CodableJSON.init))
        case .string(let text): try container.encode(text)
        case .bool(let boolean): try container.encode(boolean)
        // Every number that the options and credentials write is whole.
        case .number: try container.encode(json.integer)
        case .null, .object: try container.encodeNil()
        }
    }
}

extension Data {
    var base64URL: String { Base64.encodeForURL(Array(self)) }
}

extension Duration {
    /// Whole milliseconds, clamped to the range of WebIDL's `unsigned long`.
    var webIDLMilliseconds: Int { Int(min(max(self / .milliseconds(1), 0), Double(UInt32.max))) }
}
