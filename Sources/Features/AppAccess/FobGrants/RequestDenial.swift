import FobBroker
import FobText

/// The outcome of a request that gets no code: a reply for the calling app, and a failure for the user.
///
/// Apps act on the error numbers of the replies, so those never change. The texts are for the apps' developers.
struct RequestDenial: Error {
    let reply: FetchCodeReply
    /// The explanation for the user. It may name an account, so the calling app never sees it.
    let failure: Failure
    /// Whether the reply's URL may be opened.
    ///
    /// Any web page can send a request. So Fob opens a URL only if the request has a grant, or the user has seen it.
    let mayOpenReply: Bool

    /// The one answer for an unknown, a wrong and a revoked request, so that nobody can probe for grants.
    static let notApproved = RequestDenial(
        reply: notApprovedReply,
        failure: Failure(
            "That request is not approved.", code: .requestNotApproved, remedy: GrantRemedy.requestApproval),
        mayOpenReply: false)

    static let declined = RequestDenial(
        reply: .cancelled, failure: Failure("The request was declined."),
        mayOpenReply: true)

    static func locked(_ failure: Failure) -> RequestDenial {
        RequestDenial(
            reply: .failure(.locked, message: "Fob is locked."), failure: failure, mayOpenReply: false)
    }

    static func promptsPaused(_ failure: Failure) -> RequestDenial {
        RequestDenial(
            reply: .failure(.tooOften, message: failure.description), failure: failure, mayOpenReply: false)
    }

    static func promptTimedOut(_ failure: Failure) -> RequestDenial {
        RequestDenial(reply: notApprovedReply, failure: failure, mayOpenReply: false)
    }

    static func tooManyCodes(for grant: Grant) -> RequestDenial {
        RequestDenial(
            reply: .failure(.tooOften, message: "Too many requests. Try again later."),
            failure: Failure(
                "\(grant.label) asks for codes too often, and must wait.",
                remedy: CodeRequestRemedy.revokeIfUnexpected),
            mayOpenReply: true)
    }

    static func noCode(_ failure: Failure) -> RequestDenial {
        RequestDenial(
            reply: .failure(.noCode, message: "The account gave no code."), failure: failure,
            mayOpenReply: true)
    }

    private static let notApprovedReply = FetchCodeReply.failure(
        .notApproved,
        message:
            "That request is not approved. \(GrantRemedy.requestApproval.advice)"
    )
}
