/// A code that a key made.
public struct OATHCode: Hashable, Sendable {
    public let text: String
    /// In Unix seconds. `nil` for HOTP.
    public let validity: Range<UInt64>?
}

/// What a key says of an account when it is asked for all its codes.
public struct OATHReading: Hashable, Sendable {
    @nonexhaustive public enum State: Hashable, Sendable {
        case code(OATHCode)
        /// Ask with ``OATHSession/code(of:at:)``, which waits for the touch.
        case needsTouch
        /// Ask with ``OATHSession/code(of:at:)``, which moves the counter on.
        case counterBased
        case damaged
    }

    public let credential: OATHCredential
    public let state: State
    /// `nil` if the key did not say.
    public let digits: Int?

    package init(credential: OATHCredential, state: State, digits: Int?) {
        (self.credential, self.state, self.digits) = (credential, state, digits)
    }
}
