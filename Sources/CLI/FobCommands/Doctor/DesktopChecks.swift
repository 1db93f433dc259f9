import FobClipboard
import FobImages
import FobLinux
import FobMaintenance
import FobSession
import FobText

/// What `fob doctor` says of the desktop. The helper that does each job reports on it, and no check shows a dialog.
struct DesktopChecks {
    private let context: Context
    private var environment: Environment { context.environment }

    private static let installPortal =
        "Install xdg-desktop-portal and your desktop's own part of it, such as xdg-desktop-portal-gnome or -kde."

    init(_ context: Context) { self.context = context }

    var diagnostics: [Diagnostic] {
        guard environment.desktopSessionID != nil else { return [clipboard] }
        let facts = Self.ask("fob-agent", "--describe")
        let agent = [Self.notifications(facts), screenLock(hasLogind: facts["logind"].isTrue)]
        guard (try? ThisProcess.sibling("fob-portal")) != nil else {
            return [
                clipboard,
                Diagnostic(
                    "desktop", .warning,
                    "Fob's desktop programs are not installed. On Debian they are in fob-desktop."),
            ]
                + agent
        }
        let versions = Self.ask("fob-portal", "describe")
        return [
            clipboard, typing(portalVersion: versions["RemoteDesktop"].integer),
            throughPortal(
                "file dialogs", versions["FileChooser"], works: "The desktop's own are used.",
                otherwise: "GTK's own are used."),
            throughPortal(
                "dark style", versions["Settings"], works: "The app follows the desktop.",
                otherwise: "The app may not follow the desktop."),
            screenshots(hasPortal: versions["Screenshot"] != .null),
            Self.links, Self.camera, Self.browser,
        ] + agent
    }

    private var clipboard: Diagnostic {
        let clipboard = try? context.clipboard()
        if clipboard?.canProtectCopies == true {
            return Diagnostic(
                "clipboard", .ok, "A copy is marked as secret, and is cleared on time and on locking.")
        }
        guard environment.desktopSessionID != nil || clipboard?.toolName != nil else {
            return Diagnostic("clipboard", .ok, "Copying goes through the terminal (OSC 52).")
        }
        let cure = "That takes fob-desktop, and on Wayland either data control or GNOME with Xwayland."
        let tool =
            clipboard?.toolName.map { "Copying uses \($0)." }
            ?? "To copy at all, install wl-clipboard (Wayland) or xclip (X11)."
        return Diagnostic("clipboard", .warning, "\(Clipboard.unprotectedWarning) \(cure) \(tool)")
    }

    private func typing(portalVersion: Int?) -> Diagnostic {
        let tool = KeystrokeSender.tool(for: environment).program
        if KeystrokeSender.canUseTool(in: environment) {
            return Diagnostic("typing", .ok, "--type uses \(tool).")
        }
        return switch portalVersion {
        case nil:
            Diagnostic(
                "typing", .warning,
                "--type cannot work. On GNOME or Plasma, install its xdg-desktop-portal; elsewhere, \(tool).")
        case 1:
            Diagnostic(
                "typing", .warning,
                "--type asks for permission each time, because this desktop cannot remember it. GNOME 45 and later can."
            )
        default: Diagnostic("typing", .ok, "--type uses the desktop portal, which asks for permission once.")
        }
    }

    private func throughPortal(_ check: String, _ version: JSON, works: String, otherwise: String)
        -> Diagnostic
    {
        guard version != .null else {
            return Diagnostic(check, .warning, "\(otherwise) \(Self.installPortal)")
        }
        return environment.has(program: "xdg-dbus-proxy")
            ? Diagnostic(check, .ok, Message(works))
            : Diagnostic(check, .warning, "\(otherwise) Install xdg-dbus-proxy.")
    }

    private func screenshots(hasPortal: Bool) -> Diagnostic {
        let check = "screenshots"
        guard hasPortal else {
            return environment["WAYLAND_DISPLAY"] == nil || environment.has(program: "grim")
                ? Diagnostic(check, .ok, "The screen is scanned without the portal.")
                : Diagnostic(check, .warning, "The screen cannot be scanned. \(Self.installPortal)")
        }
        return switch Self.ask("fob-scan", "permission")["allowed"] {
        case .bool(true): Diagnostic(check, .ok, "Scanning the screen is allowed.")
        case .bool(false):
            Diagnostic(
                check, .warning,
                "The desktop remembers that screenshots were refused. Run 'fob add --screen', and agree to be asked again."
            )
        default:
            Diagnostic(check, .ok, "The desktop will ask for permission at the first scan of the screen.")
        }
    }

    private static var links: Diagnostic {
        guard let browser = try? URLOpener.handler(of: "https") else {
            return Diagnostic(
                "links", .warning,
                "There is no default browser, so Fob cannot open a login page. Set one in the desktop's settings."
            )
        }
        guard (try? URLOpener.handler(of: "fob"))?.identity.hasPrefix(Release.applicationID) == true else {
            return Diagnostic(
                "links", .warning,
                "Links for Fob do not reach it. Run 'xdg-mime default \(Release.applicationID).Links.desktop x-scheme-handler/fob', or install Fob again."
            )
        }
        return Diagnostic("links", .ok, "Web pages open in \(browser.name), and links for Fob reach it.")
    }

    private static var camera: Diagnostic {
        guard let names = try? Camera.names(), !names.isEmpty else {
            return Diagnostic(
                "camera", .warning,
                "None was found. If one is connected, install gstreamer1.0-plugins-good and gstreamer1.0-pipewire."
            )
        }
        return Diagnostic("camera", .ok, "Found \(names.formattedAsList("and")).")
    }

    private static var browser: Diagnostic {
        let reply = ask("fob-browse", "--check-sandbox")
        guard reply != .null else {
            return Diagnostic("browser", .warning, "'fob browse' cannot start. Install WebKitGTK 6.0.")
        }
        return reply["error"].string.nonBlank.map { Diagnostic("browser", .warning, Message($0)) }
            ?? Diagnostic("browser", .ok, "The sandbox of 'fob browse' can start.")
    }

    private static func notifications(_ facts: JSON) -> Diagnostic {
        let check = "notifications"
        guard let name = facts["notifications"].string.nonBlank else {
            return Diagnostic(
                check, .warning, "No notification service answers. Start one to hear of lucky codes.")
        }
        guard facts["buttons"].isTrue else {
            return Diagnostic(
                check, .warning,
                "\(name) has no buttons, so a click cannot copy a lucky code. Use another notification service."
            )
        }
        guard facts["systemd_has_display"] != .bool(false) else {
            return Diagnostic(
                check, .warning,
                "If systemd starts the agent, a click cannot copy. Have your session run 'systemctl --user import-environment \(Environment.displayVariables.joined(separator: " "))'."
            )
        }
        return Diagnostic(check, .ok, "They are shown by \(name).")
    }

    private func screenLock(hasLogind: Bool) -> Diagnostic {
        let (check, device) = ("screen lock", context.session.device)
        let cause: String? =
            if !device.usesAgent {
                "the agent is off. Run 'fob config agent on'"
            } else if device.usesKeyring {
                "the desktop keyring unlocks it again. Run 'fob config keyring off' if it should"
            } else if !hasLogind {
                "logind does not answer. Have your screen locker run 'fob lock'"
            } else {
                nil
            }
        return cause.map {
            Diagnostic(check, .warning, "Locking the screen or suspending does not lock Fob, because \($0).")
        }
            ?? Diagnostic(
                check, .ok, "Fob locks when logind says that the screen has locked, and before a suspend.")
    }

    /// `null` if the helper does not answer.
    private static func ask(_ helper: String, _ command: String) -> JSON {
        (try? Subprocess(ThisProcess.sibling(helper), command).startWithConnection())?.receive(within: 60)
            ?? .null
    }
}
