import FobSession
import FobShell
import FobSupport
import FobVault

@MainActor package struct TrashScreen {
    private let shell: Shell

    package init(shell: Shell) { self.shell = shell }

    package var accounts: [Account] { shell.catalogue.trashed }

    package func restore(_ account: Account) async {
        if await shell.change("Not Restored", { try $0.untrash(account) }) != nil {
            shell.messages.say("Restored \(account.label)")
        }
    }

    package func erase(_ doomed: [Account]) async {
        let question = Question(
            .destruction("Erase"),
            "Erase \(doomed.count == 1 ? doomed[0].label : doomed.count.counted("account"))?",
            "This erases it from the automatic backups too, and cannot be undone. Without the secret you may lose access to the site."
        )
        guard await shell.questions.ask(question) != nil else { return }
        await shell.change("Not Erased") { $0.purge(doomed) }
    }
}
