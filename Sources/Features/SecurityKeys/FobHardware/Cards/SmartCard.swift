import FobOTP

/// How a key is connected.
@nonexhaustive public enum CardTransport: String, Sendable {
    case usb = "USB"
    case nfc = "NFC"
}

/// A card that can be talked to. ``CardReader`` is the real one; conform to it for another transport, or for tests.
///
/// Its calls may block. Sessions make them on a thread of their own.
public protocol SmartCard: Sendable {
    var transport: CardTransport { get }

    /// Takes the card from all other programs until the connection is closed.
    func connect() throws(KeyError) -> any CardConnection
}

/// One turn with a card.
public protocol CardConnection {
    /// Sends an APDU, and returns the reply with its two status bytes.
    func transmit(_ command: Secret) throws(KeyError) -> [UInt8]

    func close()
}
