import FoundationEssentials

extension OTPAuthURI {
    /// Reads a link that is already a `URL`, such as one that the desktop opened your app with.
    ///
    /// Give scanned or pasted text straight to ``init(parsing:pin:)``. `URL` refuses or alters many real links.
    ///
    /// - Parameters:
    ///   - url: The link.
    ///   - pin: The PIN of an mOTP or Yandex account whose link has none.
    public init(url: URL, pin: Secret? = nil) throws(OTPError) {
        try self.init(parsing: url.absoluteString, pin: pin)
    }

    /// The link as a `URL`, secret included.
    ///
    /// It can be `nil` only for mOTP, whose `motp://Issuer:name` is not a valid URL. ``reveal()`` always works.
    public func revealURL() -> URL? { URL(string: reveal(), encodingInvalidCharacters: false) }
}
