import FobLinux
import FobText
import FobVault

/// Types text into the focused window. Once one exists, the desktop has agreed to that.
package struct KeystrokeSender {
    private enum Route {
        case tool(Subprocess)
        /// With `fob-portal`, which keeps a remote desktop session open meanwhile.
        case portal(HelperConnection)
    }

    private let route: Route

    /// A quick check, for before the user is asked anything.
    package static func requireDesktop(in environment: Environment) throws {
        guard environment.hasDisplay else {
            throw Failure("There is no desktop to type into. Use --copy instead.")
        }
    }

    /// wtype or xdotool, whichever suits the display. On Wayland, xdotool would type into some X11 window rather than
    /// the focused one.
    package static func tool(for environment: Environment) -> Subprocess {
        environment["WAYLAND_DISPLAY"] != nil
            ? Subprocess("wtype", "-") : Subprocess("xdotool", "type", "--clearmodifiers", "--file", "-")
    }

    /// Whether the tool is installed and the desktop lets it type, which typing nothing shows.
    package static func canUseTool(in environment: Environment) -> Bool {
        (try? tool(for: environment).run()) != nil
    }

    /// Throws if typing is not possible or not allowed, so that a caller can know before spending an HOTP code.
    ///
    /// - Parameters:
    ///   - vault: It keeps the desktop's permission. Without one, the desktop asks each time.
    ///   - tell: Explains the desktop's dialog, which speaks of remote control rather than typing.
    package init(environment: Environment, vault: Vault?, tell: (String) -> Void) throws {
        try Self.requireDesktop(in: environment)
        let tool = Self.tool(for: environment)
        guard !Self.canUseTool(in: environment) else {
            route = .tool(tool)
            return
        }
        let token = try vault?.settingsRecords().typingToken ?? ""
        guard let portal = try? Subprocess(ThisProcess.sibling("fob-portal"), "type").startWithConnection(),
            portal.receive(within: 120) != nil
        else {
            let cause = environment.has(program: tool.program) ? "cannot type on it" : "is not installed"
            throw Failure(
                "This desktop has no portal for typing, and \(tool.program) \(cause). Use --copy instead.")
        }
        if token.isEmpty { tell("To let Fob type, allow remote interaction in the desktop's dialog.") }
        let reply =
            portal.ask(["token": token], within: 300) ?? [
                "error": "The desktop portal stopped. Use --copy instead."
            ]
        if let error = reply["error"].string.nonBlank { throw Failure(Message(error)) }
        // Without the new token the desktop merely asks again, so a vault that cannot be written holds nothing up.
        if reply["token"].string != token { try? vault?.update { $0.typingToken = reply["token"].string } }
        route = .portal(portal)
    }

    /// The portal presses keys of the present layout, and can neither see that nor Caps Lock.
    package func warning(for text: String) -> String? {
        guard case .portal = route, text.contains(where: \.isLetter) else { return nil }
        return
            "Check the letters: Caps Lock changes them, and a keyboard layout that lacks them leaves them out."
    }

    package func type(_ text: String) throws {
        let isTyped =
            switch route {
            case .tool(let tool): (try? tool.run(input: text)) != nil
            case .portal(let portal): portal.ask(["text": text], within: 30)?["typed"].isTrue == true
            }
        guard isTyped else { throw Failure("The desktop did not let Fob type the code. Use --copy instead.") }
    }
}

extension Records {
    private static let typingPermission = RecordKind("typing permission", flags: [.local, .withAccounts])

    /// The portal's proof that the user allowed typing. Whoever has it can type, so it is kept like a secret.
    fileprivate var typingToken: String {
        get { self[Self.typingPermission, .only][text: "token"] }
        set { self[Self.typingPermission, .only][text: "token"] = newValue }
    }
}
