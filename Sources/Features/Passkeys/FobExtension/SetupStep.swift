import FobLinux
import FobText

/// One thing that the user must still do before the extension works in a browser.
package struct SetupStep: Equatable, Sendable {
    /// How Fob can help with a step.
    package enum Action: Equatable, Sendable {
        case connect
        /// The step's value is to be pasted somewhere.
        case copy
        /// This command opens the step's value in the browser.
        case open([String])
    }

    package let text: String
    /// The address, path or command that the text speaks of.
    package var value: String?
    package var action: Action?

    init(_ text: String, _ value: String? = nil, action: Action? = nil) {
        self.text = text
        self.value = value
        self.action = action ?? value.map { _ in .copy }
    }

    var json: JSON { ["text": text, "value": value] }
}

extension HostRegistration {
    private static let proxyService = "org.freedesktop.NativeMessagingProxy"
    private static let flatpakService = "org.freedesktop.Flatpak"

    var connectionStep: SetupStep {
        SetupStep(
            "Connect \(browser.make.name) to Fob. Only Fob's extension can use the connection.",
            action: .connect)
    }

    /// What it takes to get out of a Flatpak's sandbox. Fob never changes a permission itself.
    var sandboxSteps: [SetupStep] {
        guard browser.packaging == .flatpak else { return [] }
        let name = browser.make.name
        guard browser.make.engine == .firefox else {
            return permissionSteps(
                for: Self.flatpakService,
                "\(name) can reach Fob only if it may start any program on this computer, so its sandbox would no longer protect you. An ordinary package of \(name) needs no such step."
            )
        }
        let installing = SetupStep("Install xdg-native-messaging-proxy from your distribution's packages.")
        return (browser.folders.hasSessionService(Self.proxyService) ? [] : [installing])
            + permissionSteps(
                for: Self.proxyService,
                "\(name) needs permission to use the native messaging proxy. It can then start the helper of any browser extension outside its sandbox, not only Fob's."
            )
    }

    var loadingSteps: [SetupStep] {
        guard browser.make.engine == .firefox else {
            return [
                SetupStep(
                    "Paste this address into \(browser.make.name), and turn on Developer mode.",
                    "chrome://extensions"),
                SetupStep("Choose Load unpacked, and then this folder.", unpackedFolder.description),
            ]
        }
        switch browser.packaging {
        case .native:
            return keepsUnsignedAddOns ? permanentAddOnSteps : temporaryAddOnSteps
        case .flatpak:
            let setting = SetupStep(
                "At about:config, set this to 1 and restart \(browser.make.name). The setting came with Firefox 157.",
                "widget.use-xdg-desktop-portal.native-messaging-proxy")
            return [setting] + temporaryAddOnSteps
        case .snap:
            return temporaryAddOnSteps + [
                SetupStep(
                    "When the desktop asks whether Firefox may start Fob, allow it. If it never asks, it lacks the WebExtensions portal, and you need Firefox as an ordinary package."
                )
            ]
        }
    }

    private var keepsUnsignedAddOns: Bool {
        browser.make.name == "LibreWolf" || browser.command.first?.hasSuffix("/firefox-esr") ?? false
    }

    private var permanentAddOnSteps: [SetupStep] {
        [
            SetupStep(
                "At about:config, set this to false. \(browser.make.name) then accepts any add-on that Mozilla has not signed.",
                "xpinstall.signatures.required"),
            opening(installed.archive.description, "Open this file in \(browser.make.name), and choose Add."),
        ]
    }

    private var temporaryAddOnSteps: [SetupStep] {
        [
            opening("about:debugging#/runtime/this-firefox", "Open this address in \(browser.make.name)."),
            SetupStep(
                "Choose Load Temporary Add-on, and then this file. It stays loaded until \(browser.make.name) quits.",
                installed.archive.description),
        ]
    }

    private func opening(_ address: String, _ text: String) -> SetupStep {
        SetupStep(text, address, action: browser.command.isEmpty ? .copy : .open(browser.command + [address]))
    }

    private func permissionSteps(for service: String, _ explanation: String) -> [SetupStep] {
        let id = browser.make.flatpakID
        guard !browser.folders.flatpak(id, mayTalkTo: service) else { return [] }
        return [
            SetupStep(
                "\(explanation) If you accept that, run this command and restart \(browser.make.name).",
                "flatpak override --user --talk-name=\(service) \(id)")
        ]
    }
}
