import FobOTP

/// Why an entry was skipped, or what is special about it. Scripts match the raw values, so they never change.
package struct ImportCause: Hashable, Sendable {
    package let rawValue: String

    private init(_ rawValue: String) { self.rawValue = rawValue }

    init(_ error: OTPError) { rawValue = error.code }

    // The entry cannot be used.
    static let damaged = Self("damaged")
    static let invalidSecret = Self("invalid-secret")
    static let locked = Self("locked")
    static let notAnAccount = Self("not-an-account")
    static let notASecret = Self("not-a-secret")
    static let unreadable = Self("unreadable")
    static let unsupportedParameter = Self("unsupported-parameter")
    static let unsupportedType = Self("unsupported-type")
    static let unusedSecret = Self("unused-secret")

    // The user does not want the entry.
    static let deselected = Self("unticked")
    static let trashedInOtherApp = Self("trashed")

    // The vault, or the same file, already has the entry's secret.
    static let corrected = Self("corrected")
    static let differs = Self("differs")
    static let inTrash = Self("in-trash")
    static let otherParameters = Self("other-parameters")
    static let purged = Self("purged")
    static let repeated = Self("repeated")
}
