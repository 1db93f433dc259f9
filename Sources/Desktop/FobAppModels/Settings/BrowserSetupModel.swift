import FobExtension
import FobLinux
import Observation

/// Connects the user's browsers to Fob, and says how to load the extension in each.
@MainActor @Observable package final class BrowserSetupModel {
    package struct Instruction: Equatable, Sendable {
        package let browser: String
        package let text: String
        /// The file or folder that the browser asks for.
        package let path: String
    }

    /// This is empty until the browsers have been connected.
    package private(set) var instructions: [Instruction] = []
    private let controller: VaultController
    private let environment: Environment

    package init(_ preferences: PreferencesModel) {
        controller = preferences.controller
        environment = preferences.environment
    }

    package func connect() async {
        await controller.reportingErrors("Could Not Connect Browsers") {
            instructions = try await runBlocking { [environment] in
                let setup = try ExtensionSetup(registeringIn: environment)
                return setup.browsers.map { browser in
                    let warning = browser.sandboxWarning(in: environment)?.appText
                    let lines = [setup.loadingSteps(for: browser), browser.caveat, warning]
                    return Instruction(
                        browser: browser.name, text: lines.compactMap(\.self).joined(separator: "\n"),
                        path: setup.path(for: browser).description)
                }
            }
        }
    }

    package func reportCopy() { controller.toasts.show("Path copied") }
}
