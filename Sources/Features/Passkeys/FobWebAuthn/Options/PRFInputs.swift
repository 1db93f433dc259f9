import FobText
import FoundationEssentials

/// The inputs of the PRF extension, with which a site derives encryption keys from a credential.
public struct PRFInputs: Hashable, Sendable {
    /// One or two inputs. Each gives one output.
    public struct Values: Hashable, Sendable {
        /// The first input.
        public var first: Data
        /// A second input, with which a site can rotate its keys.
        public var second: Data?

        /// Creates one or two inputs.
        public init(first: Data, second: Data? = nil) {
            self.first = first
            self.second = second
        }
    }

    /// The inputs for any credential that has no entry in ``evalByCredential``.
    public var eval: Values?
    /// The inputs for particular credentials, by ID. Only a sign-in may have them, and it must allow each ID.
    public var evalByCredential: [Data: Values]

    /// Creates the inputs. With none, a registration only enables the extension.
    public init(eval: Values? = nil, evalByCredential: [Data: Values] = [:]) {
        self.eval = eval
        self.evalByCredential = evalByCredential
    }
}

extension PRFInputs {
    /// - Parameter allowedIDs: The credentials that a sign-in allows, or `nil` for a registration.
    init(_ reader: OptionReader, allowedIDs: [Data]?) throws {
        try self.init(eval: reader["eval"].map(Values.init))
        guard let entries = try reader["evalByCredential"]?.entries() else { return }
        guard let allowedIDs, !allowedIDs.isEmpty || entries.isEmpty else {
            throw WebAuthnError(
                .notSupported, message: "extensions.prf.evalByCredential needs allowCredentials.")
        }
        for (key, values) in entries {
            guard let id = Base64.decodeFromURL(key).map({ Data($0) }), !id.isEmpty, allowedIDs.contains(id)
            else {
                throw WebAuthnError(
                    .syntax,
                    message: "A key of extensions.prf.evalByCredential is not an ID in allowCredentials.")
            }
            evalByCredential[id] = try Values(values)
        }
    }

    var json: JSON {
        let members = evalByCredential.map { JSON.Member($0.key.base64URL, $0.value.json) }
        return JSON.object([]).adding([
            "eval": eval?.json,
            "evalByCredential": members.isEmpty ? nil : JSON.object(members.sorted { $0.key < $1.key }),
        ])
    }
}

extension PRFInputs.Values {
    fileprivate init(_ reader: OptionReader) throws {
        try self.init(first: reader.required("first").data(), second: reader["second"]?.data())
    }

    fileprivate var json: JSON {
        JSON.object([]).adding(["first": first.base64URL, "second": second?.base64URL])
    }
}
