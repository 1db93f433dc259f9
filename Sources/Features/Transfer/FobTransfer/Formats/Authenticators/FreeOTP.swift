import FobOTP
import FobText

/// FreeOTP+'s JSON, and the Android preferences file of FreeOTP 1.
enum FreeOTP: ImportFormat {
    static let names = ["freeotp", "freeotp-plus"]
    static let title = "FreeOTP"

    static func recognizes(_ file: ImportFile) -> Bool {
        file.json["tokens"].isArray
            && (file.json.has("tokenOrder") || file.json["tokens"].items.contains { $0["secret"].isArray })
            || file.androidPreferences.contains { $0.name == "tokenOrder" }
    }

    static func read(_ file: ImportFile, with context: ImportContext) throws -> [ParsedEntry] {
        let stored = file.androidPreferences.map {
            (name: $0.name, json: (try? JSON(parsing: $0.text)) ?? .null)
        }
        let order = (stored.first { $0.name == "tokenOrder" }?.json ?? file.json["tokenOrder"]).items.map(
            \.string)
        let positions = Dictionary(order.enumerated().map { ($1, $0) }) { first, _ in first }
        return (file.json["tokens"].items + stored.filter { $0.name != "tokenOrder" }.map(\.json)).map {
            token in
            let id = [token["issuerInt"].string.nonBlank ?? token["issuerExt"].string, token["label"].string]
                .filter { !$0.isEmpty }
            return entry(token) { try token["secret"].signedBytes() }.checked(
                against: context.fieldNames.fields(of: token)
            ).with(
                sortIndex: positions[id.joined(separator: ":")])
        }
    }

    static func entry(_ token: JSON, secret: () throws -> [UInt8]) -> ParsedEntry {
        // The "Alt" names are what the user changed them to.
        let issuer =
            token["issuerAlt"].string.nonBlank ?? token["issuerExt"].string.nonBlank
            ?? token["issuerInt"].string
        return ParsedEntry(issuer: issuer, name: token["labelAlt"].string.nonBlank ?? token["label"].string) {
            var parameters = try GeneratorParameters(
                kind: Generator.Kind(name: token["type"].string.nonBlank ?? "totp"),
                algorithm: token["algo"].string,
                digits: token["digits"].string, period: token["period"].string,
                counter: token["counter"].string)
            if parameters.suggestsSteam(issuer: token["issuerExt"].string) { parameters.kind = .steam }
            return try parameters.generator(secret: Secret(secret()))
        }
    }
}

extension JSON {
    /// A Java byte array.
    func signedBytes() throws -> [UInt8] {
        try items.map { item in
            guard let byte = item.integer, (-128...255).contains(byte) else {
                throw ImportFileError.damaged("a byte is out of range")
            }
            return UInt8(truncatingIfNeeded: byte)
        }
    }
}

extension ImportFile {
    /// The strings of an Android preferences file.
    var androidPreferences: [(name: String, text: String)] {
        xml?.name == "map" ? xml?.all("string").map { ($0.attributes["name"] ?? "", $0.text) } ?? [] : []
    }
}
