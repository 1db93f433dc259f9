import FobLinux
import FobOTP
import FobPrompts
import FobText
import FobUnicode

/// Guides the user through using a security key: plugging it in, typing its PIN, touching it and retrying.
final class SecurityKeyInteraction {
    private let context: SecurityKeyContext
    private let purpose: String
    /// The PIN for this ceremony. It is dropped once the key rejects it, so a wrong PIN is never sent twice.
    private var pin: Secret?
    /// Keys that have failed. Each is skipped until it has been unplugged.
    private var skippedPorts: Set<SecurityKeyPort> = []

    private static let keyAttemptLimit = 10
    private static let fingerprintRetryLimit = 2
    private static let newPINAttemptLimit = 3

    init(_ context: SecurityKeyContext, purpose: String) {
        self.context = context
        self.purpose = purpose
        pin = context.suppliedPIN
    }

    private var cancellation: Cancellation { context.cancellation }

    /// A script that supplied a PIN is asked no questions.
    private var prompter: (any Prompter)? { context.suppliedPIN == nil ? context.prompter : nil }

    // MARK: Finding a key

    /// Runs `work` with a key. If plugging it in again or using another could help, the user is asked to do that.
    func withKey<Value>(_ work: (FidoDevice) throws -> Value) throws -> Value {
        var lastError: FidoError?
        var attempts = 0
        while true {
            let key = try waitForKey(after: lastError)
            attempts += 1
            do {
                return try work(key)
            } catch let error as FidoError {
                try cancellation.throwIfCancelled()
                let canRetry = prompter != nil && attempts < Self.keyAttemptLimit && error.isFixedByReplugging
                guard canRetry else { throw error.failure }
                // The user lifts an NFC key off the reader to type its PIN, and should not have to type it twice.
                let wasLiftedOffReader = error == .removed && key.port.isNFC
                if !wasLiftedOffReader { pin = nil }
                if error == .removed {
                    WallClock.sleep(seconds: 0.5)
                } else {
                    skippedPorts.insert(key.port)
                }
                lastError = error
            }
        }
    }

    private func waitForKey(after lastError: FidoError?) throws -> FidoDevice {
        var keys = openKeys()
        if keys.isEmpty {
            guard prompter != nil else {
                throw Failure("No security key was found.", remedy: FidoRemedy.connect)
            }
            try showing(.connect, reason: lastError?.failure.description) {
                while keys.isEmpty {
                    WallClock.sleep(seconds: 0.25)
                    try cancellation.throwIfCancelled()
                    keys = openKeys()
                }
            }
        }
        // By putting a key on the reader, the user has already chosen it.
        if let tapped = keys.first(where: \.port.isNFC) { return tapped }
        if keys.count == 1 { return keys[0] }
        return try showing(.select) { try FidoDevice.firstTouched(of: keys, until: cancellation) }
    }

    private func openKeys() -> [FidoDevice] {
        let ports = SecurityKeyPort.all()
        skippedPorts.formIntersection(ports)
        return ports.filter { !skippedPorts.contains($0) }.compactMap(FidoDevice.init)
    }

    // MARK: The touch

    func waitingForTouch<Value>(of key: FidoDevice, isSecondTouch: Bool = false, _ work: () throws -> Value)
        throws
        -> Value
    {
        try cancellation.throwIfCancelled()
        let touch: KeyInstruction = isSecondTouch ? .touchAgain : .touch
        return try showing(key.port.isNFC ? .holdOnReader : touch) {
            try cancellation.during(work, interrupt: key.cancelWait)
        }
    }

    private func showing<Value>(
        _ instruction: KeyInstruction, reason: String? = nil, _ work: () throws -> Value
    )
        throws -> Value
    {
        guard let prompter = context.prompter else {
            context.showInstruction(instruction.line)
            return try work()
        }
        let text = [purpose, reason].compactMap(\.self).joined(separator: " ")
        return try prompter.wait(instruction.title, text, canceling: cancellation, during: work)
    }

    // MARK: User verification

    /// Makes sure that the key can verify its user. If it has no PIN, the user is offered to set one.
    func ensureVerification(of key: FidoDevice) throws {
        if !key.canVerifyUser { try offerFirstPIN(for: key) }
    }

    /// Runs `request` with a PIN or a fingerprint if that is wanted, or if the key insists on it.
    func withVerification<Value>(
        on key: FidoDevice, if isWanted: Bool, isChangingPIN: Bool = false,
        _ request: (FidoDevice.UserVerification) throws -> Value
    ) throws -> Value {
        let usesSensor = isWanted && key.supports(.builtInVerification) && pin == nil
        var usesPIN = isWanted && key.hasPIN && !usesSensor
        var retries = 0
        while true {
            // A key that demands a new PIN would report the correct one as wrong.
            if usesPIN, key.needsNewPIN, !isChangingPIN { try offerNewPIN(for: key) }
            var verification: FidoDevice.UserVerification = usesSensor ? .sensor : .none
            if usesPIN { verification = try .pin(currentPIN()) }
            do {
                return try request(verification)
            } catch let error as FidoError {
                try cancellation.throwIfCancelled()
                switch error {
                case .wrongPIN:
                    try reportWrongPIN(of: key)
                case .wrongFingerprint where retries < Self.fingerprintRetryLimit:
                    prompter?.tell("The fingerprint was not recognized.")
                case .pinRequired, .sensorBlocked, .wrongFingerprint:
                    guard !usesPIN else { throw error }
                    if !key.hasPIN { try offerFirstPIN(for: key) }
                    usesPIN = true
                case .noCredentials where verification == .none && couldPINRevealCredentials(on: key):
                    usesPIN = true
                case .staleToken where retries == 0:
                    break
                case .notTouched:
                    let triesAgain = try prompter?.confirm(
                        "The key was not touched. Try again?", byDefault: true)
                    guard triesAgain ?? false else { throw error }
                default:
                    throw error
                }
                if error == .wrongFingerprint || error == .staleToken { retries += 1 }
            }
        }
    }

    /// With `credProtect`, a key can hide a passkey from a user who is not verified.
    private func couldPINRevealCredentials(on key: FidoDevice) -> Bool {
        let canGetPIN = prompter != nil || pin != nil
        return key.hasPIN && key.supports(.credentialProtection) && canGetPIN
    }

    // MARK: The PIN

    /// Sets the key's PIN, or changes it. If `suppliedNewPIN` is `nil`, the user is asked for one.
    func setPIN(of key: FidoDevice, to suppliedNewPIN: Secret? = nil) throws {
        guard key.supportsPIN else {
            throw WebAuthnError(.constraint, message: "This key cannot have a PIN.")
        }
        try withVerification(on: key, if: key.hasPIN, isChangingPIN: true) { _ in
            let oldPIN = try key.hasPIN ? currentPIN() : nil
            for attempt in 1...Self.newPINAttemptLimit {
                let newPIN = try Self.normalized(suppliedNewPIN ?? askForNewPIN())
                do {
                    try key.setPIN(newPIN, old: oldPIN)
                    pin = newPIN
                    return
                } catch FidoError.weakPIN where suppliedNewPIN == nil && attempt < Self.newPINAttemptLimit {
                    prompter?.tell(FidoError.weakPIN.failure.message)
                }
            }
        }
    }

    private func askForNewPIN() throws -> Secret {
        guard let prompter else {
            throw Failure(
                "There is no terminal to ask for the new PIN on.", remedy: SecurityKeyRemedy.supplyNewPIN)
        }
        return try prompter.askNew(.securityKeyPIN)
    }

    private func offerFirstPIN(for key: FidoDevice) throws {
        guard key.supportsPIN, let prompter else {
            let remedy = key.supportsPIN ? SecurityKeyRemedy.setPIN : nil
            throw WebAuthnError(
                .constraint, cause: Failure("This needs a PIN, and the key has none.", remedy: remedy))
        }
        guard try prompter.confirm("This needs a PIN, and the key has none. Set one?", byDefault: false)
        else {
            throw CancellationError()
        }
        try setPIN(of: key)
    }

    private func offerNewPIN(for key: FidoDevice) throws {
        guard let prompter else {
            throw Failure(
                "The key demands a new PIN before it can be used.", code: .locked,
                remedy: SecurityKeyRemedy.changePIN)
        }
        let question = "The key demands a new PIN before it can be used. Change the PIN now?"
        guard try prompter.confirm(question, byDefault: true) else { throw CancellationError() }
        try setPIN(of: key)
    }

    private func currentPIN() throws -> Secret {
        if pin == nil, let prompter {
            prompter.tell(Message(purpose))
            // Text that cannot be a PIN is not sent, because it would use up one of the key's few tries.
            pin = try prompter.askHidden(
                "PIN of the Security Key", whenWrong: FidoError.weakPIN.failure.message
            ) {
                FidoDevice.isWellFormedPIN(Self.normalized($0)) ? $0 : nil
            }
            if pin == nil { throw CancellationError() }
        }
        guard let pin = pin.map(Self.normalized) else {
            throw Failure("The key needs its PIN.", code: .locked, remedy: SecurityKeyRemedy.supplyPIN)
        }
        guard FidoDevice.isWellFormedPIN(pin) else { throw FidoError.weakPIN }
        return pin
    }

    private func reportWrongPIN(of key: FidoDevice) throws {
        pin = nil
        var message: Message = "Wrong PIN."
        if let tries = key.remainingPINTries() {
            message = plural(
                tries, one: "Wrong PIN. The key allows 1 more try before it locks for good.",
                other: "Wrong PIN. The key allows \(tries) more tries before it locks for good.")
        }
        guard let prompter else { throw Failure(message, code: .locked) }
        prompter.tell(message)
    }

    /// CTAP requires Unicode's composed form, so that the same PIN works from any keyboard.
    private static func normalized(_ pin: Secret) -> Secret { pin.nfcNormalized ?? pin }
}
