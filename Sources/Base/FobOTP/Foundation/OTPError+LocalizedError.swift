import FoundationEssentials

extension OTPError: LocalizedError {
    /// A sentence that names the cause.
    public var errorDescription: String? { cause }

    /// A sentence that says what the user can do.
    public var recoverySuggestion: String? { advice }
}
