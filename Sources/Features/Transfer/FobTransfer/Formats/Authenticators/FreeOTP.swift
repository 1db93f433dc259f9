import FobOTP
import FobText

/// FreeOTP+'s JSON, and the Android preferences file of FreeOTP 1.
enum FreeOTP: ImportFormat {
    static let names = ["freeotp", "freeotp-plus"]
    static let title = "FreeOTP"

    static func recognizes(_ file: ImportFile) -> Bool {
        if file.androidPreferences.contains(where: { $0.name == "tokenOrder" }) { return true }
        let tokens = file.json["tokens"]
        return tokens.isArray
            && (file.json.has("tokenOrder") || tokens.items.contains { $0["secret"].isArray })
    }

    static func read(_ file: ImportFile, with context: ImportContext) throws -> [ParsedEntry] {
        let preferences = file.androidPreferences.map {
            (name: $0.name, json: (try? JSON(parsing: $0.text)) ?? .null)
        }
        let order = preferences.first { $0.name == "tokenOrder" }?.json ?? file.json["tokenOrder"]
        let positions = Dictionary(order.items.enumerated().map { ($1.string, $0) }) { first, _ in first }
        let tokens = file.json["tokens"].items + preferences.filter { $0.name != "tokenOrder" }.map(\.json)
        return tokens.map { token in
            let issuer = token["issuerInt"].string.nonBlank ?? token["issuerExt"].string
            let id = [issuer, token["label"].string].filter { !$0.isEmpty }.joined(separator: ":")
            return entry(token) { try token["secret"].signedBytes() }
                .checked(against: context.fieldNames.fields(of: token))
                .with(sortIndex: positions[id])
        }
    }

    static func entry(_ token: JSON, secret: () throws -> [UInt8]) -> ParsedEntry {
        // The "Alt" fields hold the names that the user chose instead.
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
    /// Reads a Java byte array, whose numbers are signed.
    func signedBytes() throws -> [UInt8] {
        try items.map { item in
            guard let byte = item.integer, (-128...255).contains(byte) else {
                throw ImportFileError.damaged("A byte is out of range.")
            }
            return UInt8(truncatingIfNeeded: byte)
        }
    }
}

extension ImportFile {
    /// The strings of an Android preferences file.
    var androidPreferences: [(name: String, text: String)] {
        guard let xml, xml.name == "map" else { return [] }
        return xml.all("string").map { ($0.attributes["name"] ?? "", $0.text) }
    }
}
