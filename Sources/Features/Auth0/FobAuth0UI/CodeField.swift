import FobAuth0
import FobAuth0Screens
import FobGTK

/// The field for an enrollment's code, with a box for each digit.
///
/// The code is not submitted automatically at the last digit, because each wrong code counts toward Auth0's rate limit.
@MainActor func codeField(_ model: EnrolmentModel) -> Widget {
    let lengths = model.codeLength...max(model.codeLength, Enrolment.codeLengths.upperBound)
    let code = Editable(get: { model.code }, set: { model.enterCode($0) })
    return BoxedTextField("Code", code, lengths: lengths) { Task { await model.confirm() } }
        .aligned(.center).focusedOnShow()
}
