import FobCrypto
import FoundationEssentials

/// The inputs of the PRF extension, hashed into the 32-byte salts that CTAP's `hmac-secret` takes.
///
/// The output for a salt is its HMAC-SHA-256 under a secret of the credential. Give outputs only for a verified user.
public struct PRFSalts: Hashable, Sendable {
    /// Up to two salts, for any credential that has no entry in ``saltsByCredential``.
    public var defaultSalts: [Data]
    /// One or two salts for particular credentials, by ID.
    public var saltsByCredential: [Data: [Data]]

    /// Creates a set of salts that are already hashed.
    public init(defaultSalts: [Data] = [], saltsByCredential: [Data: [Data]] = [:]) {
        self.defaultSalts = defaultSalts
        self.saltsByCredential = saltsByCredential
    }

    /// The salts to evaluate with this credential: none, one or two.
    public func salts(for credentialID: Data) -> [Data] { saltsByCredential[credentialID] ?? defaultSalts }
}

extension PRFSalts {
    package init(hashing inputs: PRFInputs) throws {
        // The prefix keeps a site from obtaining the outputs that other users of hmac-secret rely on.
        func salts(_ values: PRFInputs.Values) throws -> [Data] {
            try [values.first, values.second].compactMap(\.self).map { input in
                try Data(sha256(Array("WebAuthn PRF\0".utf8) + input))
            }
        }
        try self.init(
            defaultSalts: inputs.eval.map(salts) ?? [],
            saltsByCredential: inputs.evalByCredential.mapValues(salts))
    }

    var isEmpty: Bool { defaultSalts.isEmpty && saltsByCredential.isEmpty }
}
