import FobAccounts
import FobLinux
import FobPrompts
import FobVault
import Observation

@MainActor @Observable package final class PasskeysModel {
    package var search = ""
    private let controller: VaultController

    package init(controller: VaultController) { self.controller = controller }

    package var all: [Passkey] { controller.records.passkeys }

    package func shown(of passkeys: [Passkey]) -> [Passkey] { Query(search).filter(passkeys) }

    package func remove(_ passkey: Passkey) async {
        guard
            await controller.updateRecords(
                "Not Removed", { [now = controller.clock.now] in $0.trash(passkey, at: now) })
                != nil
        else { return }
        controller.toasts.show("Moved to the trash: \(passkey.label)") { [controller] in
            await controller.updateRecords("Not Restored") { $0.untrash(passkey) }
        }
    }

    package func toggleBackupFlags(of passkey: Passkey) async {
        let word = passkey.isBackupEligible ? "Off" : "On"
        let request = DialogRequest(
            .destructiveConfirmation("Turn \(word)"), "Turn the Backup Flags \(word)?",
            "The site refuses \(passkey.label) if these differ from the day that it was registered. Change them only for an imported passkey that does not work."
        )
        guard await controller.dialogs.ask(request) != nil else { return }
        await controller.updateRecords("Not Changed") {
            $0.setBackupFlags(of: passkey, to: !passkey.isBackupEligible)
        }
    }

    package func openBrowser() async {
        await controller.reportingErrors("Not Opened") {
            try Subprocess(ThisProcess.sibling("fob-browse"), "browse").detach(input: "")
        }
    }
}
