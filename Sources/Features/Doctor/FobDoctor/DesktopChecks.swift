import FobClipboard
import FobImages
import FobLinux
import FobMaintenance
import FobSession
import FobText

/// The checks of the desktop. Each helper program reports on its own job, and none shows a dialog.
struct DesktopChecks {
    let session: Session
    let environment: Environment
    /// This is `nil` if there is no way to copy.
    let clipboard: Clipboard?

    private static let installPortal =
        "Install xdg-desktop-portal and its backend for your desktop, such as xdg-desktop-portal-gnome or -kde."

    var diagnostics: [Diagnostic] {
        guard environment.desktopSessionID != nil else { return [copying] }
        let agentReport = Self.askHelper(.agent, "--describe")
        let agentChecks = [
            Self.notifications(agentReport), screenLock(hasLogind: agentReport["logind"].isTrue),
        ]
        guard (try? Helper.portal.path()) != nil else {
            return [
                copying,
                Diagnostic(
                    "desktop", .warning,
                    "Fob's desktop programs are not installed. On Debian they are in fob-desktop."),
            ]
                + agentChecks
        }
        let portalVersions = Self.askHelper(.portal, "describe")
        return [
            copying, typing(portalVersion: portalVersions["RemoteDesktop"].integer),
            portalCheck(
                "file dialogs", portalVersions["FileChooser"], works: "The desktop's file dialogs are used.",
                otherwise: "GTK's file dialogs are used."),
            portalCheck(
                "dark style", portalVersions["Settings"],
                works: "The app follows the desktop's light or dark style.",
                otherwise: "The app may not follow the desktop's light or dark style."),
            screenshots(hasPortal: portalVersions["Screenshot"] != .null),
            Self.links, Self.camera, Self.browser,
        ] + launcherDiagnostics + agentChecks
    }

    private var copying: Diagnostic {
        if let clipboard, clipboard.canProtectCopies {
            return Diagnostic(
                "clipboard", .ok,
                "A copied code is marked as secret, and is cleared after the timeout and on locking.")
        }
        guard environment.desktopSessionID != nil || clipboard?.toolName != nil else {
            return Diagnostic("clipboard", .ok, "Copying goes through the terminal (OSC 52).")
        }
        let requirement = "That needs fob-desktop, and on Wayland either data control or GNOME with Xwayland."
        let tool =
            clipboard?.toolName.map { "Copying uses \($0)." }
            ?? "To copy at all, install wl-clipboard (Wayland) or xclip (X11)."
        return Diagnostic("clipboard", .warning, "\(Clipboard.unprotectedWarning) \(requirement) \(tool)")
    }

    private func typing(portalVersion: Int?) -> Diagnostic {
        let tool = KeystrokeSender.tool(for: environment).program
        if KeystrokeSender.canUseTool(in: environment) {
            return Diagnostic("typing", .ok, "Codes are typed with \(tool).")
        }
        return switch portalVersion {
        case nil:
            Diagnostic(
                "typing", .warning,
                "Fob cannot type codes. On GNOME or Plasma, install the desktop's xdg-desktop-portal. Elsewhere, install \(tool)."
            )
        case 1:
            Diagnostic(
                "typing", .warning,
                "Typing a code asks for permission each time, because this desktop cannot remember it. GNOME 45 and later can."
            )
        default:
            Diagnostic(
                "typing", .ok, "Codes are typed through the desktop portal, which asks for permission once.")
        }
    }

    private func portalCheck(_ check: String, _ version: JSON, works: String, otherwise: String)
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
        return switch Self.askHelper(.scan, "permission")["allowed"] {
        case .bool(true): Diagnostic(check, .ok, "Scanning the screen is allowed.")
        case .bool(false):
            Diagnostic(
                check, .warning,
                "The desktop remembers that screenshots were denied.", remedy: DoctorRemedy.allowScreenshots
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
        guard let handler = try? URLOpener.handler(of: "fob"),
            handler.identity.hasPrefix(Release.applicationID)
        else {
            return Diagnostic(
                "links", .warning,
                "Fob is not the handler of fob: links.", remedy: DoctorRemedy.handleLinks
            )
        }
        return Diagnostic("links", .ok, "Web pages open in \(browser.name), and fob: links open in Fob.")
    }

    private static var camera: Diagnostic {
        guard let names = try? Camera.names(), !names.isEmpty else {
            return Diagnostic(
                "camera", .warning,
                "No camera was found. If one is connected, install gstreamer1.0-plugins-good and gstreamer1.0-pipewire."
            )
        }
        return Diagnostic("camera", .ok, "Found \(names.formattedAsList(.and)).")
    }

    private static var browser: Diagnostic {
        let reply = askHelper(.browse, "--check-sandbox")
        guard reply != .null else {
            return Diagnostic("browser", .warning, "Fob's own browser cannot start. Install WebKitGTK 6.0.")
        }
        return reply["error"].string.nonBlank.map { Diagnostic("browser", .warning, Message($0)) }
            ?? Diagnostic("browser", .ok, "The sandbox of Fob's own browser can start.")
    }

    private static func notifications(_ agentReport: JSON) -> Diagnostic {
        let check = "notifications"
        guard let name = agentReport["notifications"].string.nonBlank else {
            return Diagnostic(
                check, .warning,
                "No notification service is running. Start one to be notified of lucky codes.")
        }
        guard agentReport["buttons"].isTrue else {
            return Diagnostic(
                check, .warning,
                "\(name) has no buttons, so a click cannot copy a lucky code. Use another notification service."
            )
        }
        guard agentReport["systemd_has_display"] != .bool(false) else {
            return Diagnostic(
                check, .warning,
                "If systemd starts the agent, a click cannot copy.",
                remedy: DoctorRemedy.shareDisplayWithSystemd
            )
        }
        return Diagnostic(check, .ok, "Notifications are shown by \(name).")
    }

    private func screenLock(hasLogind: Bool) -> Diagnostic {
        let check = "screen lock"
        let device = session.device
        let warning: Message
        let remedy: DoctorRemedy
        if !device.locksWithScreen {
            warning = "Locking the screen or suspending does not lock Fob."
            remedy = .lockWithScreen
        } else if device.usesKeyring {
            warning =
                "Locking the screen or suspending does not lock Fob, because the desktop keyring unlocks it again."
            remedy = .turnOffKeyring
        } else if !hasLogind {
            warning =
                "Locking the screen or suspending does not lock Fob, because logind does not answer."
            remedy = .lockFromScreenLocker
        } else {
            return Diagnostic(
                check, .ok, "Fob locks when logind says that the screen has locked, and before a suspend.")
        }
        return Diagnostic(check, .warning, warning, remedy: remedy)
    }

    /// Runs a helper program and returns its JSON reply, or `null` if it does not answer.
    private static func askHelper(_ helper: Helper, _ command: String) -> JSON {
        (try? Subprocess(helper, command).startWithConnection())?.receive(within: 60)
            ?? .null
    }
}
