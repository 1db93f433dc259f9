/// Every shortcut, in GTK's syntax.
enum Shortcuts {
    static let search = "<Control>f"
    static let copy = "<Control>c"
    static let copyNext = "<Shift>Return"
    static let hide = "<Control>h"
    static let menu = "Menu|<Shift>F10"
    static let edit = "F2"
    static let favorite = "<Control>d"
    static let moveUp = "<Alt>Up"
    static let moveDown = "<Alt>Down"
    static let trash = "Delete"
    static let undo = "<Control>z"

    static let camera = "<Control><Shift>n"
    static let screen = "<Control><Shift>s"
    static let paste = "<Control>v"
    static let enterSetupKey = "<Control>n"
    static let importing = "<Control>o"
    static let save = "<Control>s"

    static let sidebar = "F9"
    static let back = "Escape|<Alt>Left"
    static let export = "<Control>e"
    static let preferences = "<Control>comma"
    static let lock = "<Control>l"
    static let shortcuts = "<Control>question"
    static let quit = "<Control>q|<Control>w"
}
