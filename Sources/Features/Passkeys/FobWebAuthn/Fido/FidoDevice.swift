internal import CFobFido
import FobLinux
import FobOTP

/// An open security key. Its calls block.
final class FidoDevice {
    /// How the user is verified.
    enum UserVerification: Equatable {
        case none
        /// The key's own fingerprint sensor.
        case sensor
        case pin(Secret)
    }

    /// The options and extensions that Fob uses. The raw values are their names in CTAP's `getInfo`.
    enum Capability: String {
        case discoverableCredentials = "rk"
        case builtInVerification = "uv"
        case hmacSecret = "hmac-secret"
        case credentialProtection = "credProtect"
        case credentialBlob = "credBlob"
        case largeBlobKey = "largeBlobKey"
        case minimumPINLength = "minPinLength"
    }

    let port: SecurityKeyPort
    private(set) var pointer: OpaquePointer?
    /// How many credential IDs the key takes in one request.
    private(set) var maxCredentialCount = 1
    private(set) var maxCredentialIDLength = 1023
    private(set) var maxCredentialBlobLength = 0
    private(set) var transports: [String]
    private(set) var hasPIN = false
    /// Whether the key refuses its PIN for everything but changing it.
    private(set) var needsNewPIN = false
    private var capabilities: Set<Capability> = []
    private var nfcLink: NFCLink?
    private var u2fLink: U2FLink?

    static let algorithms: [COSEAlgorithm] = [.es256, .ed25519, .rs256, .es384]

    /// Fails if the device is not a security key, or if another program is using it.
    init?(_ port: SecurityKeyPort) {
        self.port = port
        pointer = fido_dev_new()
        transports = [port.isNFC ? "nfc" : "usb"]
        fido_dev_set_timeout(pointer, 5000)
        switch port {
        case .usb(let path, _):
            guard fido_dev_open(pointer, path) == FIDO_OK else { return nil }
            guard !fido_dev_is_fido2(pointer) else { break }
            fido_dev_close(pointer)
            u2fLink = U2FLink(path: path)
            guard let u2fLink, u2fLink.open(pointer) else { return nil }
        case .nfc(let reader):
            nfcLink = NFCLink(reader)
            guard let nfcLink, nfcLink.open(pointer) else { return nil }
        }
        readCapabilities()
        // This is longer than any key waits for a touch.
        fido_dev_set_timeout(pointer, 600_000)
    }

    deinit {
        fido_dev_close(pointer)
        fido_dev_free(&pointer)
    }

    func supports(_ capability: Capability) -> Bool { capabilities.contains(capability) }
    var supportsPIN: Bool { fido_dev_supports_pin(pointer) }
    var canVerifyUser: Bool { hasPIN || supports(.builtInVerification) }

    /// Whether the algorithm is worth trying. A key that speaks only U2F has only ES256.
    func maySupport(_ algorithm: COSEAlgorithm) -> Bool {
        fido_dev_is_fido2(pointer) ? Self.algorithms.contains(algorithm) : algorithm == .es256
    }

    /// A function that ends a wait for a touch. Any thread may call it while the device is open.
    var cancelWait: @Sendable () -> Void {
        if let cancellation = u2fLink?.cancellation ?? nfcLink?.cancellation { return cancellation.cancel }
        let address = Int(bitPattern: pointer)
        return { fido_dev_cancel(OpaquePointer(bitPattern: address)) }
    }

    func remainingPINTries() -> Int? {
        var count: Int32 = 0
        return fido_dev_get_retry_count(pointer, &count) == FIDO_OK ? Int(count) : nil
    }

    /// CTAP allows at least 4 code points, in at most 63 bytes of UTF-8.
    static func isWellFormedPIN(_ pin: Secret) -> Bool {
        pin.withUnsafeBytes { bytes in
            let codePointCount = bytes.count { !UTF8.isContinuation($0) }
            return codePointCount >= 4 && bytes.count <= 63 && !bytes.contains(0)
        }
    }

    func setPIN(_ new: Secret, old: Secret?) throws {
        guard Self.isWellFormedPIN(new) else { throw FidoError.weakPIN }
        try UserVerification.pin(new).withPIN { new in
            try (old.map(UserVerification.pin) ?? .none).withPIN {
                try FidoError.check(fido_dev_set_pin(pointer, new, $0))
            }
        }
        hasPIN = true
        needsNewPIN = false
    }

    static func firstTouched(of keys: [FidoDevice], until cancellation: Cancellation) throws -> FidoDevice {
        var waiting = keys.filter { fido_dev_get_touch_begin($0.pointer) == FIDO_OK }
        defer { for key in waiting { fido_dev_cancel(key.pointer) } }
        while let key = waiting.first {
            try cancellation.throwIfCancelled()
            var isTouched: Int32 = 0
            waiting.removeFirst()
            guard fido_dev_get_touch_status(key.pointer, &isTouched, 50) == FIDO_OK else { continue }
            if isTouched != 0 { return key }
            waiting.append(key)
        }
        throw FidoError.notTouched.failure
    }

    /// libfido2 passes only a path to the callback that opens a device, so the path holds the link's address.
    static func path(forHandle link: AnyObject) -> String {
        String(Int(bitPattern: Unmanaged.passUnretained(link).toOpaque()))
    }

    static func handle(fromPath path: UnsafePointer<CChar>?) -> UnsafeMutableRawPointer? {
        path.flatMap { UnsafeMutableRawPointer(bitPattern: Int(String(cString: $0)) ?? 0) }
    }

    private func readCapabilities() {
        var info = fido_cbor_info_new()
        defer { fido_cbor_info_free(&info) }
        guard fido_dev_is_fido2(pointer), fido_dev_get_cbor_info(pointer, info) == FIDO_OK else {
            // For a U2F key, libfido2 tries the credentials one by one, so a list may have any length.
            maxCredentialCount = .max
            maxCredentialIDLength = 255
            return
        }
        func texts(_ start: UnsafeMutablePointer<UnsafeMutablePointer<CChar>?>?, _ count: Int) -> [String] {
            UnsafeBufferPointer(start: start, count: count).map { $0.map { String(cString: $0) } ?? "" }
        }
        let options = texts(fido_cbor_info_options_name_ptr(info), fido_cbor_info_options_len(info))
        let values = UnsafeBufferPointer(start: fido_cbor_info_options_value_ptr(info), count: options.count)
        let enabledOptions = zip(options, values).compactMap { name, isOn in isOn ? name : nil }
        let extensions = texts(fido_cbor_info_extensions_ptr(info), fido_cbor_info_extensions_len(info))
        capabilities = Set((enabledOptions + extensions).compactMap(Capability.init))
        transports = Array(
            Set(transports + texts(fido_cbor_info_transports_ptr(info), fido_cbor_info_transports_len(info))))
        hasPIN = enabledOptions.contains("clientPin")
        needsNewPIN = fido_cbor_info_new_pin_required(info)
        maxCredentialCount = max(1, Int(clamping: fido_cbor_info_maxcredcntlst(info)))
        maxCredentialBlobLength = Int(clamping: fido_cbor_info_maxcredbloblen(info))
        if fido_cbor_info_maxcredidlen(info) > 0 {
            maxCredentialIDLength = Int(clamping: fido_cbor_info_maxcredidlen(info))
        }
    }
}

extension FidoDevice.UserVerification {
    /// Passes the PIN as a C string in locked memory, or null if there is no PIN.
    func withPIN<Value>(_ body: (UnsafePointer<CChar>?) throws -> Value) rethrows -> Value {
        guard case .pin(let pin) = self else { return try body(nil) }
        let terminated = Secret.build {
            $0.append(pin)
            $0.append([0])
        }
        return try terminated.withUnsafeBytes { try body($0.bindMemory(to: CChar.self).baseAddress) }
    }
}
