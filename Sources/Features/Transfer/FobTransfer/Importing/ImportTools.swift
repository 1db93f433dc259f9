import FobOTP
import FobPrompts
import FobVault

/// What an import needs from whoever runs it.
package struct ImportTools {
    package var password: Secret?
    package var keyFile: [UInt8]?
    package var prompter: (any Prompter)?
    /// The texts of the QR codes in a picture.
    package var scan: ([UInt8]) throws -> [String] = QRScanClient.scanImage
    /// Runs work that may take a while, and shows that it does.
    package var showProgress: (_ what: String, _ work: () throws -> Void) throws -> Void = { try $1() }
    /// The key of a vault file, if the user's own vault or passphrase gives it.
    package var ownDataKey: (Header) throws -> DataKey? = { _ in nil }

    package init() {}
}
