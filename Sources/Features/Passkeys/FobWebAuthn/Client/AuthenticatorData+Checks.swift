import FobCrypto
import FobText
import FoundationEssentials

extension AuthenticatorData {
    /// Reads an authenticator's answer, and checks that it is for one of these IDs and that the user took part.
    init(checking data: Data, isForOneOf relyingPartyIDs: [String], verification: RequirementLevel) throws {
        guard let parsed = try? AuthenticatorData(Array(data)) else {
            throw Failure("The authenticator's answer is malformed.")
        }
        guard try relyingPartyIDs.contains(where: parsed.isForRelyingParty) else {
            throw Failure("The authenticator answered for another site.")
        }
        guard parsed.confirmsUser(verification) else {
            throw Failure("The authenticator did not confirm that you were there, or that it was you.")
        }
        self = parsed
    }

    /// Whether the user was present, and also verified if that is required.
    func confirmsUser(_ verification: RequirementLevel) -> Bool {
        flags.contains(verification == .required ? [.userPresent, .userVerified] : .userPresent)
    }
}
