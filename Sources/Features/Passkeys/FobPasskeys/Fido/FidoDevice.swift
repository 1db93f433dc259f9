internal import CFobFido
import FobLinux
import FobOTP

/// An open security key. Its calls block.
final class FidoDevice {
    /// How the user is verified.
    enum UserVerification: Equatable {
        case none, sensor
        case pin(Secret)
    }

    let port: SecurityKeyPort
    private(set) var pointer: OpaquePointer?
    /// How many credential IDs it takes at once, and how long each may be.
    private(set) var listLimit = 1
    private(set) var idLimit = 1023
    private(set) var transports: [String]
    private(set) var hasPIN = false
    /// Whether the key refuses its PIN for everything but changing it.
    private(set) var needsNewPIN = false
    /// Its options that are on, and its extensions.
    private var abilities: Set<String> = []
    private var nfcLink: NFCLink?
    private var u2fLink: U2FLink?

    static let algorithms = [COSE_ES256, COSE_EDDSA, COSE_RS256, COSE_ES384].map(Int.init)

    /// `nil` for what is no key, or is in another program's hands.
    init?(_ port: SecurityKeyPort) {
        (self.port, pointer, transports) = (port, fido_dev_new(), [port.isNFC ? "nfc" : "usb"])
        fido_dev_set_timeout(pointer, 5000)
        switch port {
        case .usb(let path, _):
            guard fido_dev_open(pointer, path) == FIDO_OK else { return nil }
            guard !fido_dev_is_fido2(pointer) else { break }
            fido_dev_close(pointer)
            u2fLink = U2FLink(path: path)
            guard u2fLink?.open(pointer) == true else { return nil }
        case .nfc(let reader):
            nfcLink = NFCLink(reader)
            guard nfcLink?.open(pointer) == true else { return nil }
        }
        readAbilities()
        // Longer than any key waits for a touch.
        fido_dev_set_timeout(pointer, 600_000)
    }

    deinit {
        fido_dev_close(pointer)
        fido_dev_free(&pointer)
    }

    func has(_ ability: String) -> Bool { abilities.contains(ability) }
    var takesPIN: Bool { fido_dev_supports_pin(pointer) }
    var canVerify: Bool { hasPIN || has("uv") }

    /// The old U2F keys have only ES256.
    func mayKnow(_ algorithm: Int) -> Bool {
        fido_dev_is_fido2(pointer) ? Self.algorithms.contains(algorithm) : algorithm == COSE_ES256
    }

    /// Ends a wait for a touch, from any thread, while the device is open.
    var interruption: @Sendable () -> Void {
        if let cancellation = u2fLink?.cancellation ?? nfcLink?.cancellation { return cancellation.cancel }
        let address = Int(bitPattern: pointer)
        return { fido_dev_cancel(OpaquePointer(bitPattern: address)) }
    }

    func triesLeft() -> Int? {
        var count: Int32 = 0
        return fido_dev_get_retry_count(pointer, &count) == FIDO_OK ? Int(count) : nil
    }

    static func couldBePIN(_ pin: Secret) -> Bool {
        pin.withUnsafeBytes { $0.count <= 63 && $0.count { $0 & 0xC0 != 0x80 } >= 4 && !$0.contains(0) }
    }

    func setPIN(_ new: Secret, old: Secret?) throws {
        guard Self.couldBePIN(new) else { throw FidoError.weakPIN }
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

    /// Only a path reaches the callback that makes a link's handle, so the path is the link's address.
    static func path(forHandle link: AnyObject) -> String {
        String(Int(bitPattern: Unmanaged.passUnretained(link).toOpaque()))
    }

    static func handle(fromPath path: UnsafePointer<CChar>?) -> UnsafeMutableRawPointer? {
        path.flatMap { UnsafeMutableRawPointer(bitPattern: Int(String(cString: $0)) ?? 0) }
    }

    private func readAbilities() {
        var info = fido_cbor_info_new()
        defer { fido_cbor_info_free(&info) }
        // libfido2 tries each of a U2F key's credentials by itself.
        guard fido_dev_is_fido2(pointer), fido_dev_get_cbor_info(pointer, info) == FIDO_OK else {
            return (listLimit, idLimit) = (.max, 255)
        }
        func texts(_ start: UnsafeMutablePointer<UnsafeMutablePointer<CChar>?>?, _ count: Int) -> [String] {
            UnsafeBufferPointer(start: start, count: count).map { $0.map { String(cString: $0) } ?? "" }
        }
        let options = texts(fido_cbor_info_options_name_ptr(info), fido_cbor_info_options_len(info))
        let values = UnsafeBufferPointer(start: fido_cbor_info_options_value_ptr(info), count: options.count)
        abilities = Set(
            zip(options, values).filter(\.1).map(\.0)
                + texts(fido_cbor_info_extensions_ptr(info), fido_cbor_info_extensions_len(info)))
        transports = Array(
            Set(transports + texts(fido_cbor_info_transports_ptr(info), fido_cbor_info_transports_len(info))))
        hasPIN = has("clientPin")
        needsNewPIN = fido_cbor_info_new_pin_required(info)
        listLimit = max(1, Int(clamping: fido_cbor_info_maxcredcntlst(info)))
        if fido_cbor_info_maxcredidlen(info) > 0 {
            idLimit = Int(clamping: fido_cbor_info_maxcredidlen(info))
        }
    }
}

extension FidoDevice.UserVerification {
    /// As a C string in locked memory, or null.
    func withPIN<Value>(_ body: (UnsafePointer<CChar>?) throws -> Value) rethrows -> Value {
        guard case .pin(let pin) = self else { return try body(nil) }
        let terminated = Secret.build {
            $0.append(pin)
            $0.append([0])
        }
        return try terminated.withUnsafeBytes { try body($0.bindMemory(to: CChar.self).baseAddress) }
    }
}
