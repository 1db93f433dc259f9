import FobOTP
import FobText
import FoundationEssentials

/// What the client reports of the extensions that a site asked for. A property is `nil` if the site did not ask.
public struct ExtensionResults: Hashable, Sendable {
    /// The results of the PRF extension.
    public struct PRF: Hashable, Sendable {
        /// Whether the new credential supports the extension. Only a registration reports this.
        public var isEnabled: Bool?
        /// One output of 32 bytes for each input, in order. It is empty if the inputs were not evaluated.
        public var outputs: [Secret]

        /// Creates the results of the PRF extension.
        public init(isEnabled: Bool? = nil, outputs: [Secret] = []) {
            self.isEnabled = isEnabled
            self.outputs = outputs
        }
    }

    struct LargeBlob: Hashable, Sendable {
        var isSupported: Bool?
        var blob: Secret?
        var isWritten: Bool?
    }

    /// Whether the new credential is discoverable: the result of the `credProps` extension.
    public var isDiscoverable: Bool?
    /// The results of the PRF extension.
    public var prf: PRF?
    /// Whether the authenticator signed for the site's U2F AppID instead of the relying party's ID.
    public var usedAppID: Bool?
    var checkedExcludedAppID: Bool?
    var hasHMACSecret: Bool?
    var hasStoredCredentialBlob: Bool?
    var credentialBlob: Secret?
    var largeBlob: LargeBlob?

    /// Creates an empty set of results.
    public init() {}
}

extension ExtensionResults {
    private static let prfOutputNames = ["first", "second"]

    init(_ reader: OptionReader?) throws {
        isDiscoverable = try reader?["credProps"]?["rk"]?.boolean()
        usedAppID = try reader?["appid"]?.boolean()
        checkedExcludedAppID = try reader?["appidExclude"]?.boolean()
        hasHMACSecret = try reader?["hmacCreateSecret"]?.boolean()
        hasStoredCredentialBlob = try reader?["credBlob"]?.boolean()
        credentialBlob = try reader?["getCredBlob"]?.secret()
        largeBlob = try reader?["largeBlob"].map {
            try LargeBlob(
                isSupported: $0["supported"]?.boolean(), blob: $0["blob"]?.secret(),
                isWritten: $0["written"]?.boolean())
        }
        guard let results = try reader?["prf"] else { return }
        let outputs = try Self.prfOutputNames.compactMap { try results["results"]?[$0]?.secret() }
        prf = try PRF(isEnabled: results["enabled"]?.boolean(), outputs: outputs)
    }

    var json: JSON {
        JSON.object([]).adding([
            "credProps": isDiscoverable.map { ["rk": $0] as JSON },
            "prf": prf.map(Self.json),
            "appid": usedAppID,
            "appidExclude": checkedExcludedAppID,
            "hmacCreateSecret": hasHMACSecret,
            "credBlob": hasStoredCredentialBlob,
            "getCredBlob": credentialBlob?.base64URL,
            "largeBlob": largeBlob.map(Self.json),
        ])
    }

    private static func json(of results: LargeBlob) -> JSON {
        JSON.object([]).adding([
            "supported": results.isSupported, "blob": results.blob?.base64URL, "written": results.isWritten,
        ])
    }

    private static func json(of prf: PRF) -> JSON {
        let outputs = zip(prfOutputNames, prf.outputs).map { name, output in
            JSON.Member(name, .string(output.base64URL))
        }
        return JSON.object([]).adding([
            "enabled": prf.isEnabled,
            "results": outputs.isEmpty ? nil : JSON.object(outputs),
        ])
    }
}
