extension Secret {
    /// Reads base32 as services show it: in either case, with any spaces, hyphens and padding.
    ///
    /// Any length is accepted and leftover bits are dropped, as real exports need.
    public init(base32 text: some StringProtocol) throws(OTPError) {
        self = try RadixCodec.base32.decode(text)
    }

    /// The secret as uppercase base32 without padding, for an enrollment or an export.
    public func revealBase32() -> String { RadixCodec.base32.encode(self) }

    /// Reads hexadecimal, as mOTP writes secrets.
    package init(hex text: some StringProtocol) throws(OTPError) {
        self = try RadixCodec.hex.decode(text)
        // Half a byte cannot be dropped: mOTP hashes the text itself.
        guard text.unicodeScalars.count(where: { !RadixCodec.isFiller($0) }) == 2 * count else {
            throw .invalidSecret("It has an odd number of hexadecimal digits.")
        }
    }

    package func revealHex() -> String { RadixCodec.hex.encode(self) }
}
