import FobAccounts
import FobLinux
import FobPrompts
import FobVault
import Observation

@MainActor @Observable package final class PasskeysScreen {
    package var search = ""
    private let shell: VaultController

    package init(shell: VaultController) { self.shell = shell }

    package var all: [Passkey] { shell.records.passkeys }

    package func shown(of passkeys: [Passkey]) -> [Passkey] { Query(search).filter(passkeys) }

    package func remove(_ passkey: Passkey) async {
        guard
            await shell.change("Not Removed", { [now = shell.clock.now] in $0.trash(passkey, at: now) })
                != nil
        else { return }
        shell.messages.say("Moved to the trash: \(passkey.label)") { [shell] in
            await shell.change("Not Restored") { $0.untrash(passkey) }
        }
    }

    package func switchBackupFlags(of passkey: Passkey) async {
        let word = passkey.isBackupEligible ? "Off" : "On"
        let question = DialogRequest(
            .destruction("Turn \(word)"), "Turn the Backup Flags \(word)?",
            "The site refuses \(passkey.label) if these differ from the day that it was registered. Change them only for an imported passkey that does not work."
        )
        guard await shell.questions.ask(question) != nil else { return }
        await shell.change("Not Changed") { $0.setBackupFlags(of: passkey, to: !passkey.isBackupEligible) }
    }

    package func openBrowser() async {
        await shell.reporting("Not Opened") {
            try Subprocess(ThisProcess.sibling("fob-browse"), "browse").detach(input: "")
        }
    }
}
