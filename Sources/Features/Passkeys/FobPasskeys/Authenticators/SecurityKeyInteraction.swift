import FobLinux
import FobOTP
import FobPrompts
import FobText
import FobUnicode

/// Leads the user through using a security key: plugging it in, its PIN, the touch, and what can go wrong.
final class SecurityKeyInteraction {
    private let ceremony: VaultCeremony
    private let purpose: String
    /// Typed for this ceremony and not refused. It is never sent again by itself after a refusal.
    private var pin: Secret?
    /// Keys that will not do until they have been taken away.
    private var passedOver: Set<SecurityKeyPort> = []

    init(_ ceremony: VaultCeremony, purpose: String) {
        (self.ceremony, self.purpose, pin) = (ceremony, purpose, ceremony.pin)
    }

    private var cancellation: Cancellation { ceremony.cancellation }
    /// A script that gave a PIN is asked nothing more.
    private var user: (any Prompter)? { ceremony.pin == nil ? ceremony.user : nil }

    /// Runs `work` with a key, and again with another or the same one as long as the user can help.
    func withKey<Value>(_ work: (FidoDevice) throws -> Value) throws -> Value {
        var (reason, mishaps) = ("", 0)
        while true {
            let key = try waitForKey(because: reason)
            let result = Result { try work(key) }
            guard case .failure(let error as FidoError) = result else { return try result.get() }
            try cancellation.throwIfCancelled()
            mishaps += 1
            guard user != nil, mishaps < 10, error.isMendedByReplugging else { throw error.failure }
            // A key that is tapped leaves the reader while its PIN is typed.
            if error != .removed || !key.port.isNFC { pin = nil }
            if error == .removed { WallClock.sleep(seconds: 0.5) } else { passedOver.insert(key.port) }
            reason = error.failure.description
        }
    }

    /// Runs `request` with a PIN or fingerprint, if that is wanted or the key insists.
    func verifying<Value>(
        _ key: FidoDevice, if isWanted: Bool, _ request: (FidoDevice.UserVerification) throws -> Value
    )
        throws -> Value
    {
        try verifying(key, if: isWanted, isChangingPIN: false, request)
    }

    private func verifying<Value>(
        _ key: FidoDevice, if isWanted: Bool, isChangingPIN: Bool,
        _ request: (FidoDevice.UserVerification) throws -> Value
    ) throws -> Value {
        var usesSensor = isWanted && key.has("uv") && pin == nil
        var (usesPIN, retries) = (isWanted && key.hasPIN && !usesSensor, 0)
        while true {
            // Such a key would call the right PIN wrong.
            if usesPIN, key.needsNewPIN, !isChangingPIN { try replacePIN(of: key) }
            let proof: FidoDevice.UserVerification =
                try usesPIN ? .pin(currentPIN()) : usesSensor ? .sensor : .none
            let result = Result { try request(proof) }
            guard case .failure(let error as FidoError) = result else { return try result.get() }
            try cancellation.throwIfCancelled()
            switch error {
            case .wrongPIN: try refusePIN(of: key)
            case .wrongFingerprint where retries < 2: user?.tell("The fingerprint was not recognized.")
            case .pinRequired, .sensorBlocked, .wrongFingerprint:
                guard !usesPIN else { throw error }
                if !key.hasPIN { try setFirstPIN(of: key) }
                (usesPIN, usesSensor) = (true, false)
            // A key can hide a passkey from anyone who is not verified.
            case .noCredentials
            where proof == .none && key.hasPIN && key.has("credProtect") && (user != nil || pin != nil):
                usesPIN = true
            case .staleToken where retries == 0: break
            case .notTouched
            where try user?.confirm("The key was not touched. Try again?", byDefault: true) == true: break
            default: throw error
            }
            if error == .wrongFingerprint || error == .staleToken { retries += 1 }
        }
    }

    func touching<Value>(_ key: FidoDevice, again: Bool = false, _ work: () throws -> Value) throws -> Value {
        try cancellation.throwIfCancelled()
        return try showing(
            key.port.isNFC ? "Hold Your Key on the Reader" : "Touch Your Security Key\(again ? " Again" : "")"
        ) {
            try cancellation.during(work, interrupt: key.interruption)
        }
    }

    /// For what needs the user verified. A key that has no PIN is offered one.
    func ensureVerification(of key: FidoDevice) throws { if !key.canVerify { try setFirstPIN(of: key) } }

    /// Sets the key's PIN, or changes it.
    func choosePIN(of key: FidoDevice, new given: Secret? = nil) throws {
        guard key.takesPIN else { throw WebAuthnError.constraint("This key cannot have a PIN.") }
        try verifying(key, if: key.hasPIN, isChangingPIN: true) { _ in
            let old = try key.hasPIN ? currentPIN() : nil
            for attempt in 1...3 {
                guard let new = try (given ?? user?.askNew("PIN for the key")).map(Self.normalized) else {
                    throw Failure("There is no terminal to ask for the new PIN on. Give --new-pin-file.")
                }
                let result = Result { try key.setPIN(new, old: old) }
                guard case .failure(FidoError.weakPIN) = result, given == nil, attempt < 3 else {
                    try result.get()
                    return pin = new
                }
                user?.tell(Message(FidoError.weakPIN.failure.description))
            }
        }
    }

    private func setFirstPIN(of key: FidoDevice) throws {
        guard key.takesPIN, let user else {
            throw WebAuthnError.constraint(
                "This needs a PIN, and the key has none." + (key.takesPIN ? " Run 'fob passkey pin'." : ""))
        }
        guard try user.confirm("This needs a PIN, and the key has none. Set one?", byDefault: false) else {
            throw CancellationError()
        }
        try choosePIN(of: key)
    }

    private func replacePIN(of key: FidoDevice) throws {
        let cause = "The key demands a new PIN before it can be used."
        guard let user else { throw Failure("\(cause) Run 'fob passkey pin' to change it.", code: .locked) }
        guard try user.confirm("\(cause) Change the PIN now?", byDefault: true) else {
            throw CancellationError()
        }
        try choosePIN(of: key)
    }

    private func currentPIN() throws -> Secret {
        if pin == nil, let user {
            user.tell("\(purpose).")
            // What cannot be a PIN is not worth one of the key's few tries.
            pin = try user.askHidden(
                "PIN of the Security Key", whenWrong: Message(FidoError.weakPIN.failure.description)
            ) {
                FidoDevice.couldBePIN(Self.normalized($0)) ? $0 : nil
            }
            if pin == nil { throw CancellationError() }
        }
        guard let pin else {
            throw Failure("The key needs its PIN. Use a terminal, or give --pin-file.", code: .locked)
        }
        guard FidoDevice.couldBePIN(Self.normalized(pin)) else { throw FidoError.weakPIN }
        return Self.normalized(pin)
    }

    private func refusePIN(of key: FidoDevice) throws {
        pin = nil
        let message =
            "Wrong PIN."
            + (key.triesLeft().map {
                " The key allows \($0.counted("more try", plural: "more tries")) before it locks for good."
            } ?? "")
        guard let user else { throw Failure(Message(message), code: .locked) }
        user.tell(Message(message))
    }

    private func waitForKey(because reason: String) throws -> FidoDevice {
        var keys = openKeys()
        if keys.isEmpty {
            guard user != nil else {
                throw Failure("No security key was found. Plug one in, or lay it on an NFC reader.")
            }
            try showing("Plug In or Tap Your Security Key", reason) {
                while keys.isEmpty {
                    WallClock.sleep(seconds: 0.25)
                    try cancellation.throwIfCancelled()
                    keys = openKeys()
                }
            }
        }
        // Tapping a key is choosing it.
        return try keys.first(where: \.port.isNFC)
            ?? (keys.count == 1
                ? keys[0]
                : showing("Touch the Security Key to Use") {
                    try FidoDevice.firstTouched(of: keys, until: cancellation)
                })
    }

    private func openKeys() -> [FidoDevice] {
        let ports = SecurityKeyPort.all()
        passedOver.formIntersection(ports)
        return ports.filter { !passedOver.contains($0) }.compactMap(FidoDevice.init)
    }

    private func showing<Value>(_ title: String, _ text: String = "", _ work: () throws -> Value) throws
        -> Value
    {
        guard let user = ceremony.user else {
            ceremony.showInstruction("\(title.sentence).")
            return try work()
        }
        return try user.wait(
            title, ["\(purpose).", text].compactMap(\.nonBlank).joined(separator: " "),
            cancelling: cancellation, during: work)
    }

    private static func normalized(_ pin: Secret) -> Secret { pin.nfcNormalized ?? pin }
}
