internal import CFobFido
import FobText

/// What libfido2 or a key reports.
enum FidoError: Error, Equatable {
    case wrongPIN
    case pinRequired
    case weakPIN
    /// After three wrong PINs in a row, a key takes no more until it is plugged in again.
    case needsReplugging
    case pinBlocked
    /// The key no longer accepts the token that it gave for the PIN. The PIN itself was correct.
    case staleToken
    case wrongFingerprint
    case sensorBlocked
    case excluded
    case noCredentials
    case storeFull
    case unsupportedAlgorithm
    case notTouched
    case removed
    /// A U2F key answers this when it has a credential and is asked without a touch.
    case touchRequired
    case other(String)

    static func check(_ code: Int32) throws {
        let error: FidoError =
            switch code {
            case FIDO_ERR_PIN_INVALID: .wrongPIN
            case FIDO_ERR_PIN_REQUIRED, FIDO_ERR_PIN_NOT_SET: .pinRequired
            case FIDO_ERR_PIN_POLICY_VIOLATION: .weakPIN
            case FIDO_ERR_PIN_AUTH_BLOCKED: .needsReplugging
            case FIDO_ERR_PIN_BLOCKED: .pinBlocked
            case FIDO_ERR_PIN_AUTH_INVALID, FIDO_ERR_PIN_TOKEN_EXPIRED: .staleToken
            case FIDO_ERR_UV_INVALID: .wrongFingerprint
            case FIDO_ERR_UV_BLOCKED: .sensorBlocked
            case FIDO_ERR_CREDENTIAL_EXCLUDED: .excluded
            case FIDO_ERR_NO_CREDENTIALS: .noCredentials
            case FIDO_ERR_USER_PRESENCE_REQUIRED: .touchRequired
            case FIDO_ERR_KEY_STORE_FULL: .storeFull
            case FIDO_ERR_UNSUPPORTED_ALGORITHM: .unsupportedAlgorithm
            case FIDO_ERR_OPERATION_DENIED, FIDO_ERR_USER_ACTION_TIMEOUT, FIDO_ERR_ACTION_TIMEOUT: .notTouched
            // libfido2 reports an internal error if the key is removed before the PIN is sent.
            case FIDO_ERR_TX, FIDO_ERR_RX, FIDO_ERR_INTERNAL, FIDO_ERR_CHANNEL_BUSY: .removed
            default: .other(String(cString: fido_strerr(code)))
            }
        guard code == FIDO_OK else { throw error }
    }

    /// Whether the request could succeed with this key plugged in again, or with another key.
    var isFixedByReplugging: Bool {
        [.needsReplugging, .noCredentials, .removed, .storeFull].contains(self)
    }

    var failure: Failure {
        switch self {
        case .weakPIN:
            Failure("A PIN has at least 4 characters and at most 63 bytes, and some keys want more.")
        case .needsReplugging:
            Failure("That was three wrong PINs.", code: .locked, remedy: FidoRemedy.reconnect)
        case .pinBlocked:
            Failure(
                "The key is locked after too many wrong PINs. Only a reset, which erases its passkeys, unlocks it.",
                code: .locked)
        case .wrongPIN, .pinRequired, .staleToken, .wrongFingerprint, .sensorBlocked:
            Failure("The key could not verify that it is you.", code: .locked, remedy: CommonRemedy.tryAgain)
        case .noCredentials:
            Failure("That key has no passkey for this.", code: .noPasskeyOnKey, remedy: FidoRemedy.tryAnother)
        case .storeFull: Failure("That key is full.", remedy: FidoRemedy.deletePasskey)
        case .notTouched, .touchRequired: Failure("The key was not touched.", remedy: CommonRemedy.tryAgain)
        case .removed:
            Failure("The key was removed, or another program is using it.", remedy: CommonRemedy.tryAgain)
        case .excluded, .unsupportedAlgorithm:
            Failure("The key cannot do what the site needs.", remedy: FidoRemedy.tryAnother)
        case .other(let name):
            Failure("The key cannot do what the site needs (\(name)).", remedy: FidoRemedy.tryAnother)
        }
    }
}
