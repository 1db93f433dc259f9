import FobAccounts
import FobLinux
import FobPrompts
import FobVault
import Observation

/// The passkeys in the vault, and the actions on them.
@MainActor @Observable package final class PasskeysModel {
    package var search = ""
    private let controller: VaultController

    package init(controller: VaultController) { self.controller = controller }

    package var all: [Passkey] { controller.records.passkeys }

    package func matchingSearch(_ passkeys: [Passkey]) -> [Passkey] {
        Ranking(Query(search)).matches(among: passkeys, subject: \.subject)
    }

    package func trash(_ passkey: Passkey) async {
        guard
            await controller.updateRecords(
                "Could Not Move to Trash", { [now = controller.clock.now] in $0.trash(passkey, at: now) })
                != nil
        else { return }
        controller.toasts.show("Moved \(passkey.label) to the trash") { [controller] in
            await controller.updateRecords("Could Not Restore Passkey") { $0.untrash(passkey) }
        }
    }

    package func mayHaveWrongFlags(_ passkey: Passkey) -> Bool {
        controller.records.mayHaveWrongBackupFlags(passkey)
    }

    package func toggleBackupFlags(of passkey: Passkey) async {
        let explanation =
            "A site can reject an imported passkey whose backup flags differ from those that the other app gave it. Change them only if the site rejects \(passkey.label) now. You can change them back."
        let request =
            passkey.isBackupEligible
            ? DialogRequest(.destructiveConfirmation("Turn Off"), "Turn Off Backup Flags?", explanation)
            : DialogRequest(.destructiveConfirmation("Turn On"), "Turn On Backup Flags?", explanation)
        guard await controller.dialogs.confirm(request) else { return }
        await controller.updateRecords("Could Not Change Backup Flags") {
            $0.setBackupFlags(of: passkey, to: !passkey.isBackupEligible)
        }
    }

    package func openBrowser() async {
        await controller.reportingErrors("Could Not Open Browser") {
            try Subprocess(.browse, "browse").detach(input: "")
        }
    }
}
