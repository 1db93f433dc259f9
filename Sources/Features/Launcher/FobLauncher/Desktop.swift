import FobLinux

/// The desktops whose settings Fob can name. The raw values are their names in `XDG_CURRENT_DESKTOP`, in lowercase.
package enum Desktop: String, Sendable {
    case gnome, sway, i3, hyprland, xfce, mate, lxqt, budgie, other
    case plasma = "kde"
    case cinnamon = "x-cinnamon"

    package init(_ environment: Environment) {
        let names = (environment["XDG_CURRENT_DESKTOP"] ?? "").lowercased().split(separator: ":")
        // sway and i3 leave that variable to the login manager, and there may be none.
        let bySocket: Desktop? =
            environment["SWAYSOCK"] != nil ? .sway : environment["I3SOCK"] != nil ? .i3 : nil
        self = names.lazy.compactMap { Desktop(rawValue: String($0)) }.first ?? bySocket ?? .other
    }

    /// Where the user changes the keys of a shortcut that the portal has bound.
    package var portalShortcutSettings: String {
        switch self {
        case .gnome: "Settings › Apps › Fob"
        case .plasma: "System Settings › Keyboard › Shortcuts"
        default: "the desktop's settings"
        }
    }

    /// How the user binds keys to a command without the portal: a sentence, and the text to paste.
    func manualShortcut(running command: String) -> ManualShortcut {
        func inSettings(_ place: String) -> ManualShortcut {
            ManualShortcut(instruction: "In \(place), add a shortcut with this command:", text: command)
        }
        func inFile(_ file: String, _ line: String) -> ManualShortcut {
            ManualShortcut(instruction: "For Ctrl+Alt+O, add this line to \(file):", text: line)
        }
        return switch self {
        case .gnome: inSettings("Settings › Keyboard › View and Customize Shortcuts › Custom Shortcuts")
        case .budgie: inSettings("Budgie Control Center › Keyboard")
        case .plasma: inSettings("System Settings › Keyboard › Shortcuts")
        case .cinnamon: inSettings("System Settings › Keyboard › Shortcuts › Custom Shortcuts")
        case .xfce: inSettings("Settings › Keyboard › Application Shortcuts")
        case .mate: inSettings("Control Center › Keyboard Shortcuts")
        case .lxqt: inSettings("LXQt Settings › Shortcut Keys")
        case .other: inSettings("your desktop's keyboard settings")
        case .sway, .i3: inFile("~/.config/\(rawValue)/config", "bindsym Control+Mod1+o exec \(command)")
        case .hyprland: inFile("~/.config/hypr/hyprland.conf", "bind = CTRL ALT, O, exec, \(command)")
        }
    }
}

/// What the user must set, on a desktop where Fob cannot bind a shortcut itself.
package struct ManualShortcut: Equatable, Sendable {
    package let instruction: String
    package let text: String
}
