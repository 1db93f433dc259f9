import FobHardware
import FobText

extension Failure.Code {
    package static let noKeyAccountMatches = Failure.Code("noKeyAccountMatches", category: .noSingleMatch)
    /// A card is present, but it holds no one-time codes. It may be a bank card.
    package static let noKeyAmongCards = Failure.Code("noKeyAmongCards")
}

extension Failure {
    package static let noKeyAccountMatches = Failure(
        "No account on a key matches.", code: .noKeyAccountMatches, remedy: KeyAccountRemedy.listAccounts)
    package static let noKeyAmongCards = Failure(keyError: .noApplet)

    init(keyError: KeyError) {
        let code: Code =
            switch keyError {
            case .passwordNeeded, .wrongPassword: .locked
            case .noApplet: .noKeyAmongCards
            default: .failed
            }
        self.init(keyError.failure.message, code: code)
    }
}
