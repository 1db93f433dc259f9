import FobAuth0
import FobOTP
import FobText
import Observation

/// One enrollment, from what the user types first to its confirmation. An error does not clear what they typed.
@MainActor @Observable public final class EnrolmentModel: Equatable {
    /// The kind of method that is being added.
    public let factor: Factor
    /// The enrollment, once it has been started. Its step says what to show.
    public private(set) var enrolment: Enrolment?
    /// The phone number or the email address that the user types.
    public var address = ""
    /// The country of a phone number that does not start with a plus sign.
    public var country = PhoneNumber.Country.current
    /// Whether a phone gets a voice call instead of a text message.
    public var isByVoice = false
    /// The code that the user types. It is cleared once Auth0 has accepted or rejected it.
    public var code = ""
    /// A warning that the phone number looks wrong. Calling ``start()`` again sends a code to it anyway.
    public private(set) var warning: String?
    /// Where the app has stored the TOTP secret. The user then has nothing to scan or type.
    package private(set) var secretLocation: StorageLocation.ID?
    private var lastCheckedNumber: PhoneNumber?
    private weak let parent: MFAModel?

    init(_ factor: Factor, in parent: MFAModel) {
        self.factor = factor
        self.parent = parent
    }

    /// Whether the two are the same object.
    public nonisolated static func == (left: EnrolmentModel, right: EnrolmentModel) -> Bool { left === right }

    /// The number of digits to expect in ``code``. A tenant can send a code of another length than the usual six.
    public var codeLength: Int {
        if case .addToAuthenticator(let uri) = enrolment?.step { uri.generator.digits } else { 6 }
    }

    /// Where the app can store a TOTP secret. It is empty unless the app is itself an authenticator.
    package var storageLocations: [StorageLocation] {
        factor == .totp ? parent?.factorStore?.locations ?? [] : []
    }

    package var canStoreRecoveryCode: Bool { parent?.factorStore != nil }

    /// Sets ``code`` from the text of a field that the user has edited, and drops everything but digits.
    ///
    /// A whole code that is pasted after some digits replaces them.
    public func enterCode(_ text: String) {
        var digits = Enrolment.digits(in: text)
        if digits.hasPrefix(code), digits.count - code.count >= codeLength {
            digits.removeFirst(code.count)
        }
        let limit = factor == .totp ? codeLength : Enrolment.codeLengths.upperBound
        code = String(digits.prefix(limit))
    }

    /// Checks what was typed, and starts the enrollment. Starting again sends a new code.
    public func start() async {
        await run { [self] parent in
            guard let target = try checkedTarget(passkeys: parent.passkeyConfiguration) else { return }
            let isRestart = enrolment != nil
            let started = try await parent.activity.request { try await parent.account.start(target) }
            enrolment = started
            secretLocation = nil
            code = ""
            if isRestart, started.step == .enterSentCode { parent.showToast("A new code is on its way") }

            if case .createPasskey(let options, let origin) = started.step,
                let makePasskey = parent.makePasskey
            {
                try await confirm(started, with: makePasskey(options, origin), in: parent)
            }
        }
    }

    /// Finishes the enrollment, with ``code`` if its step needs one.
    public func confirm() async {
        await run { [self] parent in
            guard let enrolment else { return }
            if let secretLocation {
                try await storeThenConfirm(enrolment, in: secretLocation, parent: parent)
                return
            }
            // An incomplete code is rejected here, so that it is not cleared.
            if factor != .push, factor != .recoveryCode { _ = try Enrolment.normalizedCode(code) }
            do {
                try await confirm(enrolment, with: code, in: parent)
            } catch let error as Auth0Error where error.kind == .invalid {
                code = ""
                throw error
            }
        }
    }

    /// Starts a TOTP enrollment, stores its secret in `location`, and confirms it.
    package func enrollStoringSecret(in location: StorageLocation.ID) async {
        await run { [self] parent in
            // A retry goes on with the secret that is already stored.
            if let enrolment, let secretLocation {
                try await storeThenConfirm(enrolment, in: secretLocation, parent: parent)
            } else {
                let started = try await parent.activity.request { try await parent.account.start(.totp) }
                try await storeThenConfirm(started, in: location, parent: parent)
            }
        }
    }

    /// Stores the recovery code in the vault, and confirms it.
    package func storeRecoveryCode() async {
        await run { [self] parent in
            guard let enrolment else { return }
            try await storeThenConfirm(enrolment, in: .vault, parent: parent)
        }
    }

    func startIfNoInputIsNeeded() async {
        let needsInput = [.phone, .email, .passkey].contains(factor) || !storageLocations.isEmpty
        if !needsInput { await start() }
    }

    private func run(_ action: @escaping @MainActor (MFAModel) async throws -> Void) async {
        await parent?.run { [weak parent] in
            if let parent { try await action(parent) }
        }
    }

    private func confirm(_ enrollment: Enrolment, with proof: String, in parent: MFAModel) async throws {
        let method = try await parent.activity.request {
            try await parent.account.confirm(enrollment, with: proof)
        }
        code = ""
        parent.didEnroll(method)
    }

    private func storeThenConfirm(_ enrollment: Enrolment, in location: StorageLocation.ID, parent: MFAModel)
        async throws
    {
        guard let store = parent.factorStore else { return }
        let stored = try await parent.account.storeThenConfirm(
            enrollment, countdown: { parent.activity.showCountdown($0) }
        ) { secret in
            switch secret {
            case .totp(let uri):
                guard secretLocation == nil else { return }
                try await store.store(uri, in: location)
                enrolment = enrollment
                secretLocation = location
            case .recoveryCode(let code, let isConfirmed):
                try await store.store(recoveryCode: code, isConfirmed: isConfirmed)
            }
        }
        try Task.checkCancellation()
        parent.didEnroll(stored.method, warning: stored.warning?.description)
    }

    /// What to enroll, or `nil` if the user should first look at the phone number again.
    private func checkedTarget(passkeys: PasskeyConfiguration) throws -> Enrolment.Target? {
        switch factor {
        case .email: try .email(address)
        case .phone: try checkedPhoneTarget()
        case .push: .push
        case .recoveryCode: .recoveryCode
        case .passkey: .passkey(connection: passkeys.connection, identityUserID: passkeys.identityUserID)
        default: .totp
        }
    }

    private func checkedPhoneTarget() throws -> Enrolment.Target? {
        let number = try PhoneNumber(address, in: country)
        let needsWarning = !number.isKnownToBeValid && number != lastCheckedNumber
        lastCheckedNumber = number
        warning = needsWarning ? "\(number.e164) does not look right. Check it, or send to it anyway." : nil
        return needsWarning ? nil : .phone(number, byVoice: isByVoice)
    }
}
