import FobAccounts
import FobAuth0
import FobCommandLine
import FobCommands
import FobSession
import FobTerminal
import FobText

/// The first operand of `fob auth0 enroll`.
enum EnrollmentKind: String, CaseIterable {
    case totp = "totp"
    case passkey = "passkey"
    case sms = "sms"
    case voice = "voice"
    case email = "email"
    case push = "push"
    case recoveryCode = "recovery-code"

    /// Reads a kind, or the type that `fob auth0 methods --json` gives for it.
    init?(operand: String) {
        let name = operand.lowercased()
        guard let kind = Self(rawValue: name) ?? Self.kinds(of: Factor(rawValue: name)).first else {
            return nil
        }
        self = kind
    }

    static func kinds(of factor: Factor) -> [Self] { allCases.filter { $0.factor == factor } }

    private var factor: Factor {
        switch self {
        case .totp: .totp
        case .passkey: .passkey
        case .sms, .voice: .phone
        case .email: .email
        case .push: .push
        case .recoveryCode: .recoveryCode
        }
    }
}

extension Context {
    /// What the arguments ask to enroll. Everything is checked here, before a request is spent on it.
    func enrollmentTarget() throws -> Enrolment.Target {
        guard let kind = EnrollmentKind(operand: arguments.operands[0]) else {
            throw Failure(
                "That is not a kind of method.", code: .usage,
                remedy: CommandLineAdvice(
                    "Use totp, passkey, sms NUMBER, voice NUMBER, email ADDRESS, push or recovery-code."))
        }
        try checkOptions(for: kind)

        let hasAddress = arguments.operands.count > 1
        switch kind {
        case .sms, .voice: return .phone(try phoneNumber(), byVoice: kind == .voice)
        case .email:
            return try .email(address(prompt: "Email address", ifMissing: "Give the email address too."))
        case _ where hasAddress: throw Failure.usage("Only sms, voice and email take a second argument.")
        case .totp: return .totp
        case .passkey:
            return .passkey(connection: arguments[.connection], identityUserID: arguments[.identity])
        case .push: return .push
        case .recoveryCode: return .recoveryCode
        }
    }

    private func checkOptions(for kind: EnrollmentKind) throws {
        let kindsByOption: [(Option, [EnrollmentKind])] = [
            (.showCode, [.totp]),
            (.onKey, [.totp, .passkey]),
            (.country, [.sms, .voice]),
            (.keep, [.recoveryCode]),
            (.connection, [.passkey]),
            (.identity, [.passkey]),
        ]
        for (option, kinds) in kindsByOption where arguments.has(option) && !kinds.contains(kind) {
            throw Failure.usage("\(option.flag) is only for \(kinds.map(\.rawValue).formattedAsList(.and)).")
        }
        try arguments.requireAtMostOne(of: .showCode, .onKey)
        if !arguments.has(.onKey),
            let option = Option.securityKeyEnrollmentOptions.first(where: arguments.has)
        {
            throw Failure.usage("\(option.flag) is for a security key. Add --key.")
        }
    }

    /// The second operand, or else what the user types.
    private func address(prompt: String, ifMissing message: Message) throws -> String {
        if let operand = arguments.operands.dropFirst().first { return operand }
        guard session.prompter != nil, let typed = try terminal?.ask(prompt) else {
            throw Failure.usage(message)
        }
        return typed
    }

    private func phoneNumber() throws -> PhoneNumber {
        let text = try address(prompt: "Phone number", ifMissing: "Give the phone number too.")
        let number = try PhoneNumber(text, in: country() ?? .current)
        if !number.isKnownToBeValid { try confirm("\(number.e164) does not look right. Send to it anyway?") }
        console.inform("The code will be sent to \(number.e164).")
        return number
    }

    private func country() throws -> PhoneNumber.Country? {
        guard let text = arguments[.country] else { return nil }
        let countries = PhoneNumber.Country.matching(text)
        guard let bestMatch = countries.first else {
            throw Failure.usage("No country matches --country. Give a code such as GB.")
        }
        if bestMatch.isNamed(text) { return bestMatch }
        let index = try session.choose(
            among: countries.map { "\($0.code)  \($0.name)" }, ambiguity: "Several countries match.",
            noneChosen: "No country was chosen.", remedy: CommandLineAdvice("Give its code:"))
        return countries[index]
    }
}
