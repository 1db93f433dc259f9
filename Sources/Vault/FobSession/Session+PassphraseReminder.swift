import FobLinux
import FobPrompts
import FobText
import FobVault

/// A user whose keyring always unlocks the vault can forget the passphrase, and would then lose everything
/// along with the keyring. Fob therefore asks for the passphrase now and then.
extension Session {
    private static let reminderInterval: UInt64 = 14 * 86_400
    private static let intervalAfterFailedReminder: UInt64 = 86_400

    func remindOfPassphrase(header: Header, device: DeviceState) throws {
        let now = store.clock.now
        let dueTime = device.reminderTime
        // A time that is more than one interval ahead was set by a wrong clock.
        let isDue = now >= dueTime || dueTime - now > Self.reminderInterval
        guard let prompter, isDue else { return }
        prompter.tell(
            "Your keyring has been unlocking Fob. Type the passphrase, to be sure that you still know it.")
        let answer = try withPassphrase(asking: "Passphrase", isSkippable: true, header.dataKey)
        verifiedPassphrase = answer?.passphrase
        if verifiedPassphrase == nil {
            prompter.tell(Message("The passphrase was not confirmed.").suggesting(UnlockRemedy.recoverSoon))
            postponeReminder(by: Self.intervalAfterFailedReminder)
        } else {
            postponeReminder()
        }
    }

    func postponeReminder(by seconds: UInt64 = reminderInterval) {
        try? DeviceState.update(in: store.folder) { $0.reminderTime = store.clock.now + seconds }
    }
}
