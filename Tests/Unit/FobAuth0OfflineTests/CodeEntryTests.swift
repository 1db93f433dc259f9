import FobAuth0
import FobAuth0Screens
import FobOTP
import FobText
import Testing

/// Starts any enrollment with one fixed step, and changes nothing.
private struct OneStepAccount: AccountOperations {
    let step: Enrolment.Step

    func logIn() {}
    func factors() -> [Factor] { [.totp, .email] }
    func methods(refreshing: Bool) -> [AuthenticationMethod] { [] }
    func start(_ target: Enrolment.Target) -> Enrolment { Enrolment(id: "a", target: target, step: step) }
    func confirm(_ enrollment: Enrolment, with proof: String) -> AuthenticationMethod {
        AuthenticationMethod(id: enrollment.id, factor: enrollment.target.factor)
    }
    func rename(_ method: AuthenticationMethod, to name: String) -> AuthenticationMethod { method }
    func delete(_ method: AuthenticationMethod) {}
}

@MainActor struct CodeEntryTests {
    private func enrollment(of factor: Factor, step: Enrolment.Step) async throws -> EnrolmentModel {
        let model = MFAModel(account: OneStepAccount(step: step))
        await model.load()
        await model.add(factor)
        guard case .enrolling(let enrollment) = model.page else { throw Failure("It is not enrolling.") }
        return enrollment
    }

    @Test(arguments: [
        ("", "1", "1"), ("1", "1a", "1"), ("123", "12", "12"), ("", "Your code is 123 456.", "123456"),
        ("", "١٢٣", "123"), ("99", "99123456", "123456"), ("123456", "1234567", "1234567"),
        ("", "123456789012", "1234567890"),
    ])
    func editingASentCode(before: String, fieldText: String, after: String) async throws {
        let email = try await enrollment(of: .email, step: .enterSentCode)
        email.code = before
        email.enterCode(fieldText)
        #expect(email.code == after)
    }

    @Test func anAuthenticatorsCodeHasTheLengthOfItsGenerator() async throws {
        let uri = try OTPAuthURI(parsing: "otpauth://totp/a?secret=JBSWY3DPEHPK3PXP&digits=8")
        let totp = try await enrollment(of: .totp, step: .addToAuthenticator(uri))
        #expect(totp.codeLength == 8)
        totp.enterCode("123456789")
        #expect(totp.code == "12345678")
    }
}
