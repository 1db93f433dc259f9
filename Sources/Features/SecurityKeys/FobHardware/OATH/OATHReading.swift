/// What a key reports for one account when it is asked for all its codes.
public struct OATHReading: Hashable, Sendable {
    /// The account's code, or the reason that the key gave none.
    @nonexhaustive public enum State: Hashable, Sendable {
        /// The key calculated the code.
        case code(OATHCode)
        /// The account needs a touch. The session's `code(of:at:)` waits for one.
        case needsTouch
        /// The account is HOTP. The session's `code(of:at:)` gives a code and advances the counter.
        case counterBased
        /// The key cannot calculate this account's codes.
        case damaged
    }

    /// The account.
    public let credential: OATHCredential
    /// The account's code, or the reason that there is none.
    public let state: State
    /// How many characters the account's codes have, or `nil` if the key did not say.
    public let digits: Int?

    /// Makes a reading without a key, for tests and previews.
    public init(credential: OATHCredential, state: State, digits: Int?) {
        self.credential = credential
        self.state = state
        self.digits = digits
    }
}
