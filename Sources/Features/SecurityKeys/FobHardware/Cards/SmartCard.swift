import FobOTP

/// How a key is connected.
@nonexhaustive public enum CardTransport: String, Sendable {
    /// The key is in a USB port.
    case usb = "USB"
    /// The key is on a contactless reader.
    case nfc = "NFC"
}

/// A smart card. ``CardReader`` reaches one through pcscd; conform to this for another transport, or for tests.
///
/// Its calls may block. Sessions make them on a thread of their own.
public protocol SmartCard: Sendable {
    /// How the card is connected.
    var transport: CardTransport { get }

    /// Gets exclusive use of the card until the connection is closed.
    func connect() throws(KeyError) -> any CardConnection
}

/// Exclusive use of a card, for one transaction.
public protocol CardConnection {
    /// Sends an APDU, and returns the reply with its two status bytes.
    func transmit(_ command: Secret) throws(KeyError) -> [UInt8]

    /// Releases the card for other programs.
    func close()
}
