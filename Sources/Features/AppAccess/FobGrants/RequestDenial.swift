import FobBroker
import FobText

/// A request that gets no code: what its caller is told, and what the user is.
struct RequestDenial: Error {
    let reply: FetchCodeReply
    /// It may name an account, which the caller never learns.
    let failure: Failure
    /// Only a request that is granted, or that the user has seen, may have Fob open anything.
    let mayOpen: Bool
}

extension RequestDenial {
    init(_ reason: FetchCodeReply.Reason, _ message: String, _ failure: Failure, mayOpen: Bool = false) {
        self.init(reply: .failure(reason, message: message), failure: failure, mayOpen: mayOpen)
    }

    static let notApproved = RequestDenial(
        .notApproved, CodeRequestHandler.notApproved.description, CodeRequestHandler.notApproved)
    static let declined = RequestDenial(
        reply: .cancelled, failure: Failure("The request was refused."), mayOpen: true)

    static func noCode(_ failure: Failure) -> RequestDenial {
        RequestDenial(.noCode, "The account gave no code.", failure, mayOpen: true)
    }
}
