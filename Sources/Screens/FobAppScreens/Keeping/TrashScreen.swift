import FobSession
import FobShell
import FobSupport
import FobVault

@MainActor package struct TrashScreen {
    private let shell: Shell

    package init(shell: Shell) { self.shell = shell }

    package var discards: [Discard] {
        Discard.all(accounts: shell.catalogue.trashed, passkeys: shell.records.allPasskeys)
    }

    package func restore(_ discard: Discard) async {
        if await shell.change("Not Restored", { try $0.untrash(discard) }) != nil {
            shell.messages.say("Restored \(discard.label)")
        }
    }

    package func erase(_ doomed: [Discard]) async {
        let question = Question(
            .destruction("Erase"),
            "Erase \(doomed.count == 1 ? doomed[0].label : doomed.summary)?",
            "This erases it from the automatic backups too, and cannot be undone. Without the secret you may lose access to the site."
        )
        guard await shell.questions.ask(question) != nil else { return }
        await shell.change("Not Erased") { $0.purge(doomed) }
    }
}
