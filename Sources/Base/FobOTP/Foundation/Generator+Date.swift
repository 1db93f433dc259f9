import FoundationEssentials

extension Generator {
    /// The code at `date`. For HOTP, the code of the counter, whatever the date.
    ///
    /// A date before 1970 counts as the start of 1970, here and in the other methods that take one.
    public func code(at date: Date) throws(OTPError) -> String { try code(at: date.unixTime) }

    /// The time step that contains `date`. For HOTP, the counter.
    public func step(at date: Date) -> UInt64 { step(at: date.unixTime) }

    /// When the code at `date` is replaced by the next, or `nil` for HOTP.
    public func expiry(at date: Date) -> Date? {
        expiry(at: date.unixTime).map { Date(timeIntervalSince1970: TimeInterval($0)) }
    }
}

extension Verifier {
    /// Checks a code that was submitted at `date`, ignoring case and white space.
    public mutating func verify(_ code: String, at date: Date) throws(OTPError) -> Outcome {
        try verify(code, at: date.unixTime)
    }
}

extension Date {
    /// Whole seconds since 1970, clamped to the range of `UInt64` so that no date can trap.
    package var unixTime: UInt64 {
        let seconds = timeIntervalSince1970.rounded(.down)
        guard seconds > 0 else { return 0 }
        return UInt64(exactly: seconds) ?? .max
    }
}
