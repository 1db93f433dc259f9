import FoundationEssentials

extension OATHSession {
    /// Lists every account, with its code at `date` if that needs no touch and advances no counter.
    ///
    /// It throws ``KeyError/invalidDate`` for a date before 1970.
    public func readings(at date: Date) throws(KeyError) -> [OATHReading] {
        try readings(at: Self.unixSeconds(of: date))
    }

    /// Calculates one account's code at `date`, and waits for a touch if the account needs one.
    ///
    /// For HOTP each call advances the counter, so retry only if the user asks. It throws ``KeyError/invalidDate``
    /// for a date before 1970.
    public func code(of credential: OATHCredential, at date: Date) throws(KeyError) -> OATHCode {
        try code(of: credential, at: Self.unixSeconds(of: date))
    }

    private static func unixSeconds(of date: Date) throws(KeyError) -> UInt64 {
        guard let seconds = UInt64(exactly: date.timeIntervalSince1970.rounded(.down)) else {
            throw .invalidDate
        }
        return seconds
    }
}

extension OATHCode {
    /// ``validity`` as dates. It is `nil` for HOTP.
    public var validDates: Range<Date>? {
        validity.map {
            Date(
                timeIntervalSince1970: Double($0.lowerBound))..<Date(
                    timeIntervalSince1970: Double($0.upperBound))
        }
    }
}

extension KeyError: LocalizedError {
    /// The same text as ``description``, which is therefore also the `localizedDescription`.
    public var errorDescription: String? { description }
}
