import FobText

extension Enrolment {
    /// The numbers of digits that a code can have.
    package static let codeLengths = 4...10

    /// The body of the request that confirms the enrollment.
    func verificationBody(proof: String) throws -> JSON {
        let body: JSON = ["auth_session": authSession]
        return switch step {
        case .scanWithGuardian, .saveRecoveryCode: body
        case .addToAuthenticator, .enterSentCode: body.adding(["otp_code": try Self.normalizedCode(proof)])
        case .createPasskey: body.adding(["authn_response": try Self.passkeyResponse(from: proof)])
        }
    }

    /// The digits of a code that was typed or pasted, in ASCII.
    ///
    /// - Throws: An error if it cannot be a code, so that no request is spent on it.
    package static func normalizedCode(_ text: String) throws(Auth0Error) -> String {
        let characters = text.filter { !$0.isWhitespace && $0 != "-" }
        let digits = digits(in: characters)
        guard digits.count == characters.count, codeLengths.contains(digits.count) else {
            throw Auth0Error(.invalid, "That is not a complete code. A code usually has six digits.")
        }
        return digits
    }

    /// The decimal digits in `text`, converted to ASCII from any script.
    package static func digits(in text: String) -> String {
        text.compactMap(\.wholeNumberValue).filter { (0...9).contains($0) }.map(String.init).joined()
    }

    /// A credential's JSON, without the members that a browser adds and Auth0's schema rejects.
    private static func passkeyResponse(from text: String) throws -> JSON {
        guard let credential = try? JSON(parsing: text), credential.has("id") else {
            throw Auth0Error(.invalid, "That is not a credential's JSON.")
        }
        let allowedKeys = ["clientDataJSON", "attestationObject", "transports"]
        let response = JSON.object(credential["response"].members.filter { allowedKeys.contains($0.key) })
        return JSON.object(credential.members.filter { $0.key != "response" }).adding(["response": response])
    }
}

extension Enrolment.Step {
    /// The likely reason why Auth0 rejects the confirmation of this step.
    var rejectionMessage: Message {
        switch self {
        case .addToAuthenticator: "The code is wrong, or the authenticator's clock is off."
        case .enterSentCode: "The code is wrong or has expired."
        case .scanWithGuardian: "The phone has not finished enrolling."
        case .saveRecoveryCode: "The recovery code was not enrolled."
        case .createPasskey: "The passkey was not enrolled."
        }
    }
}
