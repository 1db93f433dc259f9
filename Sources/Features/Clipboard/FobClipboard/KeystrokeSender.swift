import FobLinux
import FobText
import FobVault

/// Types text into the focused window. Creating one gets the desktop's permission to type.
package struct KeystrokeSender {
    private enum Backend {
        case tool(Subprocess)
        /// The connection to `fob-portal`, which holds a remote desktop session open until the text is typed.
        case portal(HelperConnection)
    }

    private let backend: Backend

    /// Throws if there is no desktop. This is quick, so it can come before any prompt.
    package static func requireDesktop(in environment: Environment) throws {
        guard environment.hasDisplay else {
            throw Failure.cannotType("There is no desktop to type into.")
        }
    }

    /// wtype or xdotool, whichever suits the display. On Wayland, xdotool would type into some X11 window rather than
    /// the focused one.
    package static func tool(for environment: Environment) -> Subprocess {
        environment["WAYLAND_DISPLAY"] != nil
            ? Subprocess("wtype", "-") : Subprocess("xdotool", "type", "--clearmodifiers", "--file", "-")
    }

    /// Whether the tool is installed and the desktop lets it type. This is tested by typing an empty text.
    package static func canUseTool(in environment: Environment) -> Bool {
        (try? tool(for: environment).run()) != nil
    }

    /// Throws if typing is not possible or not allowed, so that a caller finds out before it advances an HOTP counter.
    ///
    /// - Parameters:
    ///   - vault: Stores the desktop's permission. Without one, the desktop asks each time.
    ///   - tell: Explains the desktop's dialog, which speaks of remote control rather than typing.
    package init(environment: Environment, vault: Vault?, tell: (String) -> Void) throws {
        try Self.requireDesktop(in: environment)
        let tool = Self.tool(for: environment)
        guard !Self.canUseTool(in: environment) else {
            backend = .tool(tool)
            return
        }
        let token = try vault?.recordsWithoutAccounts().typingToken ?? ""
        guard let portal = try? Subprocess(.portal, "type").startWithConnection(),
            portal.receive(within: 120) != nil
        else {
            throw Failure.cannotType(
                environment.has(program: tool.program)
                    ? "This desktop has no portal for typing, and \(tool.program) cannot type on it."
                    : "This desktop has no portal for typing, and \(tool.program) is not installed.")
        }
        if token.isEmpty { tell("To let Fob type, allow remote interaction in the desktop's dialog.") }
        guard let reply = portal.ask(["token": token], within: 300) else {
            throw Failure.cannotType("The desktop portal stopped.")
        }
        if let error = reply["error"].string.nonBlank { throw Failure(Message(error)) }
        // Without the new token the desktop merely asks again, so a failure to save it is ignored.
        if reply["token"].string != token { try? vault?.update { $0.typingToken = reply["token"].string } }
        backend = .portal(portal)
    }

    /// A warning if `text` may arrive changed. The portal presses keys, and knows neither the layout nor Caps Lock.
    package func warning(for text: String) -> String? {
        guard case .portal = backend, text.contains(where: \.isLetter) else { return nil }
        return
            "Check the letters: Caps Lock changes them, and a keyboard layout that lacks them leaves them out."
    }

    package func type(_ text: String) throws {
        let isTyped =
            switch backend {
            case .tool(let tool): (try? tool.run(input: text)) != nil
            case .portal(let portal): portal.ask(["text": text], within: 30)?["typed"].isTrue ?? false
            }
        guard isTyped else { throw Failure.cannotType("The desktop did not let Fob type the code.") }
    }
}

extension Records {
    private static let typingPermission = RecordKind("typing permission", flags: [.local, .withAccounts])

    /// The portal's proof that the user allowed typing. Whoever has it can type, so it is stored in the vault.
    fileprivate var typingToken: String {
        get { self[Self.typingPermission, .only][text: "token"] }
        set { self[Self.typingPermission, .only][text: "token"] = newValue }
    }
}
