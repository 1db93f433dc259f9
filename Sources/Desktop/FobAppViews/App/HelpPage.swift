import FobGTK
import FobLinux

/// The first things to know, and where the manual is.
@MainActor func helpPage(_ context: PageContext) -> Widget {
    let manual = Helper.installPrefix / "share/doc/fob/docs"
    return VBox {
        context.header()
        Form {
            for (title, topics) in helpTopics {
                Group(title) { for (topic, text) in topics { Row(topic, text) } }
            }
            Group("More Help") {
                Row.button("Keyboard Shortcuts", "", "Show") { showShortcuts(over: context.window) }
                if !manual.isAbsent { Row("Manual", "The full manual is in \(manual).") }
            }
        }
    }.onShow { $0.focusWithin() }
}

private let helpTopics: KeyValuePairs<String, KeyValuePairs<String, String>> = [
    "Getting a Code": [
        "Copy a Code":
            "Click an account, or type a few letters of its name and press Enter. Initials work too.",
        "The Site Rejects My Code":
            "Choose this in the account's menu, and Fob checks the clock and the account's settings.",
    ],
    "Adding and Organizing": [
        "Add an Account":
            "Turn on two-factor authentication at the site. When it shows a QR code, choose Scan the Screen in the Add Account menu.",
        "Move from Another App": "Choose Import from Another App in the Add Account menu.",
        "Get the Same Codes on Your Phone": "Choose Phone in the main menu, and then your phone's app.",
        "Tag, Export or Delete Many Accounts":
            "Hold Ctrl or Shift and click accounts, or choose Select Accounts in the List Options menu.",
    ],
    "Keeping Your Accounts Safe": [
        "If This Computer Is Lost":
            "You need a copy of the vault on another disk. Set up sync in Preferences, or save a backup on the Backups page.",
        "If You Forget the Passphrase":
            "Choose Use the Recovery Code on the lock screen. Without the passphrase or that code, nobody can open the vault.",
        "If You Delete an Account by Mistake": "Press Ctrl+Z, or restore it on the Trash page.",
    ],
    "If Another of Your Computers Is Stolen": [
        "1. Lock It Out":
            "Remove it from your sync program. On the Security page of Preferences, change the passphrase, replace the recovery code, and change a PIN that it had too.",
        "2. Close the Phone's Files":
            "Change the mirror's password on the Phone page, and that of the phone's backups in its app.",
        "3. Check What It Changed":
            "Look through the Backups, Trash and Connected Apps pages. The Sync page of Preferences names its file, which you can then delete.",
        "4. Set Up Your Accounts Again":
            "If the thief could open the vault, they have its secrets. Get new codes, backup codes and passkeys at each site, and end that computer's logins.",
    ],
]
