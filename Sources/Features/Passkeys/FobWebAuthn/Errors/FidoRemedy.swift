import FobText

/// What the user can do when a security key cannot make or use a passkey.
package enum FidoRemedy: Remedy {
    case reconnect
    case tryAnother
    case deletePasskey
    case connect

    package var advice: String {
        switch self {
        case .reconnect: "Unplug the key and plug it in again."
        case .tryAnother: "Try another."
        case .deletePasskey: "Delete a passkey from it, or use another."
        case .connect: "Plug one in, or put it on an NFC reader."
        }
    }
}
