import FobText

extension Failure.Code {
    package static let noAccountMatches = Failure.Code("noAccountMatches", category: .noSingleMatch)
    /// The account that matches best is in the trash.
    package static let accountInTrash = Failure.Code("accountInTrash", category: .noSingleMatch)
    /// Several things match, and there is nobody to ask which one is meant.
    package static let severalMatch = Failure.Code("severalMatch", category: .noSingleMatch)
    /// Several things match, and the user chose none of them.
    package static let noneChosen = Failure.Code("noneChosen", category: .noSingleMatch)
}

extension Failure {
    package static let noAccountMatches = Failure(
        "No account matches.", code: .noAccountMatches, remedy: AccountRemedy.listAccounts)
    package static let nothingInTrashMatches = Failure(
        "Nothing in the trash matches.", code: .noSingleMatch, remedy: AccountRemedy.listTrash)
}
