import FobLinux
import FobPrompts
import FobSession
import FobText
import FobVirtualKeySetup
import Observation

/// The virtual security key, as Preferences shows it.
@MainActor @Observable package final class VirtualKeyModel {
    private var status = VirtualKeyStatus.off
    /// The position of the switch while its change is being made, so that it does not jump back meanwhile.
    private var wantsOn: Bool?
    private let controller: VaultController
    private let environment: Environment

    package init(_ preferences: PreferencesModel) {
        controller = preferences.controller
        environment = preferences.environment
    }

    /// The status can change with a setting, and whenever the user has been in another window.
    ///
    /// A problem can also go away by itself, as when the device is slow to appear, so it is checked every few seconds.
    package var reloadTrigger: [Bool] {
        let isOddInterval = status.isBroken && controller.now / 3 % 2 == 1
        return [controller.isFocused, controller.device.servesVirtualKey, isOddInterval]
    }

    package var isOn: Bool { wantsOn ?? controller.device.isVirtualKeyOn }

    /// What is missing, or an empty text.
    package var problem: String { isOn && status.isBroken ? status.message.appText : "" }

    package var summary: String {
        isOn && status.isOn && !status.isBroken
            ? "Ready. When a program asks for a security key, Fob asks you"
            : "Browsers, ssh and other programs see Fob as a USB security key, with no extension"
    }

    package func load() async {
        // A key that is still starting would show as broken.
        guard wantsOn == nil else { return }
        status =
            await controller.performSilently { [environment] in
                VirtualKeySetup(session: $0, environment: environment).status
            } ?? status
    }

    package func set(_ isOn: Bool) async {
        wantsOn = isOn
        let request = DialogRequest(
            .confirmation("Turn On"), "Turn On the Virtual Security Key?", VirtualKeySetup.caution)
        if isOn ? await controller.dialogs.confirm(request) : true {
            await controller.attempt("Could Not Save Setting") { [environment] session in
                let setup = VirtualKeySetup(session: session, environment: environment)
                try isOn ? setup.turnOn() : setup.turnOff()
            }
        }
        if wantsOn == isOn { wantsOn = nil }
        await load()
    }
}
