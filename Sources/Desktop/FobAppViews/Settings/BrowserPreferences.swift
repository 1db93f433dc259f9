import FobAppModels
import FobGTK

@MainActor func browserPreferences(_ model: BrowserSetupModel, passkeys: Widget) -> Widget {
    Form {
        Group(
            "Browser Extension",
            "With Fob's extension, Firefox and Chromium browsers can create and use passkeys, and fill in codes."
        ) {
            Row.button("Connect Your Browsers", "Allow the extension to reach Fob", "Connect", model.connect)
        }
        Switcher(model.instructions) { instructions in
            guard !instructions.isEmpty else { return nil }
            return Group(
                "Load the Extension",
                "It is not in any store, so load it yourself. Then pin its button. Alt+Shift+O fills in a code."
            ) {
                for instruction in instructions {
                    Row(instruction.browser, instruction.text) {
                        Button(icon: "edit-copy-symbolic", "Copy Path for \(instruction.browser)") {
                            WindowClipboard.copy(instruction.path)
                            model.reportCopy()
                        }.styled("flat")
                    }
                }
            }
        }
        passkeys
    }
}
