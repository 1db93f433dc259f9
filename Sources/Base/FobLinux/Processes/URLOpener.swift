import FobOTP
import FobText

/// Opens URLs with the desktop's handlers. `fob-launch` does it, so that nothing else loads GIO.
package enum URLOpener {
    /// The application that a scheme's URLs go to.
    package struct Handler: Equatable, Sendable {
        package let name: String
        /// Its desktop entry and executable, which change if another application takes over the scheme.
        package let identity: String

        package init(name: String, identity: String) {
            self.name = name
            self.identity = identity
        }
    }

    package static func handler(of scheme: String) throws -> Handler? {
        let output = try Subprocess(.launch, "handler", scheme).output(limit: 1 << 16, timeout: 20)
        let json = try JSON(parsing: output.revealBytes())
        return json == .null ? nil : Handler(name: json["name"].string, identity: json["identity"].string)
    }

    /// Opens the URL with its scheme's handler. Unlike `xdg-open`, this never falls back to a browser.
    package static func open(_ url: String) throws {
        do {
            try Subprocess(.launch, "open").run(input: url, timeout: 30)
        } catch {
            guard let scheme = StrictURL(url)?.scheme else {
                throw Failure("The app for such links did not start.", remedy: SystemRemedy.checkDesktopEntry)
            }
            throw Failure(
                "The app for \(scheme): links did not start.", remedy: SystemRemedy.checkDesktopEntry)
        }
    }
}
