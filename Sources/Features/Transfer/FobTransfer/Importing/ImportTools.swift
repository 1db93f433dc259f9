import FobImages
import FobOTP
import FobPrompts
import FobVault

/// What an import needs from the program that runs it.
package struct ImportTools {
    package var password: Secret?
    package var keyFile: [UInt8]?
    package var prompter: (any Prompter)?
    /// Returns the texts of the QR codes in an image.
    package var scan: ([UInt8]) throws -> [String] = QRScanClient.scanImage
    /// Runs work that may take a while, and shows its progress under this title.
    package var showProgress: (_ title: String, _ work: () throws -> Void) throws -> Void = { try $1() }
    /// Returns the data key of a vault file, if the user's own vault or passphrase gives it.
    package var ownDataKey: (Header) throws -> DataKey? = { _ in nil }

    package init() {}
}
