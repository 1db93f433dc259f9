import FoundationEssentials

extension Secret {
    /// A copy of the bytes, for storing the secret. To restore it, pass the data to `Secret(_:)`.
    ///
    /// The copy is in ordinary memory, which is neither locked nor wiped.
    public func revealData() -> Data { withUnsafeBytes { Data($0) } }
}
