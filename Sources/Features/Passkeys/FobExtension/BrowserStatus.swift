import FobLinux
import FobText

/// Whether the extension works in one browser, and what is left to do if it does not.
package struct BrowserStatus: Equatable, Sendable {
    /// Scripts see the raw values.
    package enum State: String, Sendable {
        /// The browser's sandbox has no way out.
        case unsupported = "unsupported"
        case notConnected = "not connected"
        /// The browser was connected to another copy or version of Fob.
        case outdated = "outdated"
        /// Fob has done its part, but the extension has not reached it.
        case waiting = "waiting"
        case working = "working"
    }

    package let browser: InstalledBrowser
    package let state: State
    /// The state in words.
    package let summary: String
    package let steps: [SetupStep]
    private let lastContact: UnixTime?

    init(_ registration: HostRegistration, contact: BrowserContact?) {
        let browser = registration.browser
        let hasLapsed = contact?.hasLapsed(in: browser) ?? false
        let isLoaded = contact != nil && !hasLapsed
        let sandboxSteps = registration.sandboxSteps
        let remainingSteps = sandboxSteps + (isLoaded ? [] : registration.loadingSteps)
        self.browser = browser
        lastContact = contact?.time

        if !browser.canEverReachFob {
            state = .unsupported
            summary = "Its sandbox has no way to start Fob."
            steps = [SetupStep("Install \(browser.make.name) as an ordinary package, or use Firefox.")]
        } else if !registration.isCurrent {
            state = browser.hasRegistration ? .outdated : .notConnected
            summary = browser.hasRegistration ? "Not connected to this copy of Fob." : "Not connected."
            steps = [registration.connectionStep] + remainingSteps
        } else if let contact, remainingSteps.isEmpty {
            state = .working
            summary =
                "Works. The extension reached Fob on \(TimeFormat.dateAndTime(contact.time))."
                + (contact.temporaryOwner == nil ? "" : " It stays loaded until \(browser.make.name) quits.")
            steps = []
        } else {
            state = .waiting
            summary =
                !sandboxSteps.isEmpty
                ? "Its sandbox keeps it from starting Fob."
                : hasLapsed
                    ? "It dropped the temporary add-on when it quit."
                    : "Connected, but the extension has not reached Fob yet."
            steps = remainingSteps
        }
    }

    package var works: Bool { state == .working }

    package var sentence: String { "\(browser.name): \(summary)" }

    package var json: JSON {
        browser.json.merging(["state": state.rawValue, "reached_at": lastContact, "steps": steps.map(\.json)])
    }
}
