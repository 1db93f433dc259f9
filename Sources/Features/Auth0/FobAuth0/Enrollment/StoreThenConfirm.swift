import FobLinux
import FobOTP

/// A secret from an enrollment, which Fob stores for the user.
package enum EnrollmentSecret: Sendable {
    case totp(OTPAuthURI)
    /// A recovery code is stored twice: before Auth0 confirms it, and again to record that it has.
    case recoveryCode(String, isConfirmed: Bool)
}

extension AccountOperations {
    /// Stores the secret of a TOTP or recovery code enrollment, and only then confirms it.
    ///
    /// The command and the screens both enroll through this. In the other order, a crash or a full disk would leave
    /// the account with a factor that nobody holds.
    ///
    /// - Parameter countdown: Called with the seconds that are left of a rate limit.
    package func storeThenConfirm(
        _ enrollment: Enrolment, isolation: isolated (any Actor)? = #isolation, countdown: (Int) -> Void,
        store: (EnrollmentSecret) async throws -> Void
    ) async throws -> AuthenticationMethod {
        switch enrollment.step {
        case .addToAuthenticator(let uri):
            try await store(.totp(uri))
            // Each attempt makes a new code, because a rate limit can outlast one.
            return try await retryingRateLimit(countdown: countdown) {
                try await confirm(enrollment, with: uri.generator.codeWithTimeToArrive())
            }
        case .saveRecoveryCode(let code):
            try await store(.recoveryCode(code, isConfirmed: false))
            let method = try await retryingRateLimit(countdown: countdown) {
                try await confirm(enrollment, with: "")
            }
            try await store(.recoveryCode(code, isConfirmed: true))
            return method
        case .enterSentCode, .scanWithGuardian, .createPasskey:
            throw Auth0Error(.invalid, "This enrollment has no secret to store.")
        }
    }
}

extension Generator {
    /// The current code, or the next one if the current one could expire before it reaches Auth0.
    fileprivate func codeWithTimeToArrive() async throws -> String {
        let margin: UInt64 = 2
        let now = WallClock.system.now
        if let expiry = expiry(at: now), expiry <= now + margin {
            try await Task.sleep(for: .seconds(margin))
        }
        return try code(at: WallClock.system.now)
    }
}
