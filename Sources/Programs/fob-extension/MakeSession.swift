import FobLinux
import FobPrompts
import FobSession

/// Creates a session on the user's vault that asks its questions in the app's dialogs.
func makeSession(until cancellation: Cancellation) throws -> Session {
    let prompter = DialogPrompter(until: cancellation, canConverse: true) { request, dismissal in
        try request.showInApp(until: dismissal)
    }
    return try Session(
        home: DataDirectory(.current).data, environment: .current, prompter: prompter, isAttended: false,
        warn: prompter.tell)
}
