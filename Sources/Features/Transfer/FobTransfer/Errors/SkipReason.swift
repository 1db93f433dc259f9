import FobOTP
import FobText

/// Why an entry is left out. Its cause is for scripts, and its reason for people.
package struct SkipReason: Error, Equatable, Sendable {
    package let cause: String
    package let reason: String
    /// Whether the user lacks an account that they meant to bring. One in the app's bin is not missed.
    package var isUnusable = true

    static let trashed = SkipReason(cause: "trashed", reason: "It is in the app's bin.", isUnusable: false)

    static let deselected = SkipReason(cause: "unticked", reason: "You left it out.", isUnusable: false)

    static func unusedSecret(in field: FieldName) -> SkipReason {
        let place =
            field.text.isEmpty || SecretHeuristics.resemblesSecret(field.text)
            ? "It" : "Its field '\(field.text.prefix(40))'"
        return SkipReason(
            cause: "unused-secret",
            reason: "\(place) has what looks like a secret. If it is one, 'fob add' takes it.")
    }

    static func damaged(_ reason: String) -> SkipReason { SkipReason(cause: "damaged", reason: reason) }
}

extension SkipReason {
    init(_ error: any Error) {
        switch error {
        case let skip as SkipReason: self = skip
        case let error as OTPError: self.init(cause: error.code, reason: error.cause)
        case let problem as ImportFileError: self = .damaged("It \(problem.predicate)")
        default: self = .damaged(Failure(error).description)
        }
    }
}
