import FobLinux
import FobOTP
import FobText

/// A secret from an enrollment, which Fob stores for the user.
package enum EnrollmentSecret: Sendable {
    case totp(OTPAuthURI)
    /// A recovery code is stored twice: before Auth0 confirms it, and again to record that it has.
    case recoveryCode(String, isConfirmed: Bool)
}

/// An enrollment that Auth0 has confirmed, and whose secret is stored.
package struct StoredEnrollment: Sendable {
    package let method: AuthenticationMethod
    /// What failed after Auth0 had confirmed it. The method works regardless.
    package var warning: Message?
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
    ) async throws -> StoredEnrollment {
        switch enrollment.step {
        case .addToAuthenticator(let uri):
            try await store(.totp(uri))
            // Each attempt makes a new code, because a rate limit can outlast one.
            let method = try await retryingRateLimit(countdown: countdown) {
                try await confirm(enrollment, with: uri.generator.codeWithTimeToArrive())
            }
            return StoredEnrollment(method: method)
        case .saveRecoveryCode(let code):
            try await store(.recoveryCode(code, isConfirmed: false))
            let method = try await retryingRateLimit(countdown: countdown) {
                try await confirm(enrollment, with: "")
            }
            var stored = StoredEnrollment(method: method)
            do {
                try await store(.recoveryCode(code, isConfirmed: true))
            } catch {
                // An error would tell the user that their old code still works, and that this one does not.
                stored.warning =
                    "The recovery code is valid and saved, but could not be marked as confirmed. \(error)"
            }
            return stored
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
