import FobOTP
import FobText

/// Opens URLs with the desktop's handlers. `fob-launch` does it, so that nothing else loads GIO.
package enum URLOpener {
    /// The application that a scheme's URLs go to.
    package struct Handler: Equatable, Sendable {
        package let name: String
        /// Its desktop entry and its program.
        package let identity: String

        package init(name: String, identity: String) { (self.name, self.identity) = (name, identity) }
    }

    package static func handler(of scheme: String) throws -> Handler? {
        let json = try JSON(
            parsing: program("handler", scheme).output(limit: 1 << 16, timeout: 20).revealBytes())
        return json == .null ? nil : Handler(name: json["name"].string, identity: json["identity"].string)
    }

    /// Never falls back to a browser, as `xdg-open` does.
    package static func open(_ url: String) throws {
        guard (try? program("open").run(input: url, timeout: 30)) != nil else {
            throw Failure(
                "The app for \(StrictURL(url)?.scheme ?? "such"): links did not start. Check its desktop entry."
            )
        }
    }

    private static func program(_ arguments: String...) throws -> Subprocess {
        try Subprocess(arguments: [ThisProcess.sibling("fob-launch")] + arguments)
    }
}
