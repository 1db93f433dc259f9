import FobAuth0
import FobOTP
import Observation

/// One enrolment, from what must be typed first to its confirmation. What the user typed outlasts any error.
@MainActor @Observable public final class EnrolmentModel: Equatable {
    public let factor: Factor
    /// `nil` until it has been started.
    public private(set) var enrolment: Enrolment?
    /// The phone number or email address.
    public var address = ""
    public var country = PhoneNumber.Country.current
    public var isByVoice = false
    /// It is wiped once Auth0 has judged it.
    public var code = ""
    /// Set when a phone number is doubted. Sending it again sends it anyway.
    public private(set) var warning: String?
    /// Whether the app itself holds the TOTP secret, so that nothing need be scanned or typed.
    package private(set) var isKept = false
    private var doubted: PhoneNumber?
    private weak let model: MFAModel?

    init(_ factor: Factor, in model: MFAModel) { (self.factor, self.model) = (factor, model) }

    public nonisolated static func == (left: EnrolmentModel, right: EnrolmentModel) -> Bool { left === right }

    package var placesForCodes: [String] { factor == .totp ? model?.factorStore?.placesForCodes ?? [] : [] }
    package var canKeepRecoveryCode: Bool { model?.factorStore != nil }

    /// Checks what was typed, and starts. Starting again sends a new code.
    public func start() async {
        await model?.activity.run { [self] in
            guard let model, let target = try target() else { return }
            let isAgain = enrolment != nil
            let started = try await model.activity.call { try await model.account.start(target) }
            (enrolment, code) = (started, "")
            if isAgain, started.step == .enterSentCode { model.showToast("A new code is on its way") }
            if case .createPasskey(let options, let origin) = started.step,
                let makePasskey = model.makePasskey
            {
                let credential = try await makePasskey(options, origin)
                try await model.finish(
                    "Passkey added",
                    with: model.activity.call { try await model.account.confirm(started, with: credential) })
            }
        }
    }

    public func confirm() async { await model?.activity.run(submit) }

    /// Stores a new TOTP secret, and only then confirms it.
    package func keep(at place: String) async {
        await model?.activity.run { [self] in
            guard let model, let keeper = model.factorStore else { return }
            if !isKept {
                let started = try await model.activity.call { try await model.account.start(.totp) }
                guard case .addToAuthenticator(let uri) = started.step else { return }
                try await keeper.store(uri, at: place)
                (enrolment, isKept) = (started, true)
            }
            try await submit()
        }
    }

    /// Stores the recovery code, and only then confirms it.
    package func keepRecoveryCode() async {
        guard case .saveRecoveryCode(let code) = enrolment?.step, let keeper = model?.factorStore else {
            return
        }
        await model?.activity.run { [self] in
            try await keeper.store(recoveryCode: code, isConfirmed: false)
            try await submit()
            try await keeper.store(recoveryCode: code, isConfirmed: true)
        }
    }

    /// Those that need nothing from the user start at once.
    func begin() async {
        if placesForCodes.isEmpty, ![.phone, .email, .passkey].contains(factor) { await start() }
    }

    private func submit() async throws {
        guard let model, let enrolment else { return }
        if case .addToAuthenticator(let uri) = enrolment.step, isKept {
            return try await finish(
                model.account.confirm(
                    enrolment, asAuthenticator: uri.generator, countdown: model.activity.count))
        }
        if factor != .push, factor != .recoveryCode { _ = try Enrolment.normalizedCode(code) }
        do {
            try await finish(
                model.activity.call { try await model.account.confirm(enrolment, with: code) })
        } catch let error as Auth0Error where error.kind == .invalid {
            code = ""
            throw error
        }
    }

    private func finish(_ method: AuthenticationMethod) {
        code = ""
        model?.finish("\(factor.title) added", with: method)
    }

    /// `nil` if the user should look at the number again first.
    private func target() throws -> Enrolment.Target? {
        switch factor {
        case .email: return try .email(address)
        case .phone:
            let number = try PhoneNumber(address, in: country)
            let isNewDoubt = !number.isKnownToBeValid && number != doubted
            (doubted, warning) = (
                number,
                isNewDoubt ? "\(number.e164) does not look right. Check it, or send to it anyway." : nil
            )
            return isNewDoubt ? nil : .phone(number, byVoice: isByVoice)
        default: return [.push, .recoveryCode, .passkey].first { $0.factor == factor } ?? .totp
        }
    }
}
