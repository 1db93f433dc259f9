import FobLinux
import FobText

/// One preference: its name, its default, and the values that it takes.
package struct Setting: Hashable, Sendable {
    package enum Values: Hashable, Sendable {
        case oneOf([String])
        case seconds(ClosedRange<UInt64>)
        case count(ClosedRange<Int>)

        static let onOrOff = oneOf(["on", "off"])
    }

    package let name: String
    package let summary: String
    package let defaultValue: String
    package let values: Values
    /// Whether the setting is stored in ``DeviceState`` instead of the vault, and so is not synced.
    package var isPerDevice = false
    /// The warning that the user sees when turning the setting on.
    package var caution = ""

    package static let clipboardTimeout = Setting(
        name: "clipboard-timeout", summary: "Seconds until a copied code is cleared; 0 leaves it",
        defaultValue: "30", values: .seconds(0...3600))
    package static let hideCodes = Setting(
        name: "hide-codes", summary: "Start the live view and the app with their codes hidden",
        defaultValue: "off",
        values: .onOrOff)
    package static let sort = Setting(
        name: "sort", summary: "Order of lists, after the favorites: manual, name or recent",
        defaultValue: "manual",
        values: .oneOf(ListOrder.allCases.map(\.rawValue)))

    package static let idleTimeout = Setting(
        name: "idle-timeout", summary: "Seconds without use until the vault locks, on this computer",
        defaultValue: "900", values: .seconds(1...2_592_000), isPerDevice: true)
    package static let lockWithScreen = Setting(
        name: "lock-with-screen", summary: "Lock when the screen locks and before sleep, on this computer",
        defaultValue: "on", values: .onOrOff, isPerDevice: true)
    package static let agent = Setting(
        name: "agent", summary: "Stay unlocked after the passphrase, on this computer", defaultValue: "on",
        values: .onOrOff, isPerDevice: true)
    package static let keyring = Setting(
        name: "keyring", summary: "Unlock with the desktop keyring, on this computer", defaultValue: "off",
        values: .onOrOff, isPerDevice: true)

    package static let notifications = Setting(
        name: "notifications", summary: "Announce lucky codes, on this computer", defaultValue: "off",
        values: .onOrOff, isPerDevice: true,
        caution:
            "The agent keeps the coming week's lucky codes in memory, even while the vault is locked. They never touch a disk."
    )
    package static let notificationsPerDay = Setting(
        name: "notifications-per-day", summary: "How many of a day's lucky codes to announce, rarest first",
        defaultValue: "3", values: .count(1...1000))

    package static let colorScheme = Setting(
        name: "color-scheme", summary: "The app's style, on this computer: system, light or dark",
        defaultValue: "system", values: .oneOf(["system", "light", "dark"]), isPerDevice: true)
    package static let compactList = Setting(
        name: "compact-list", summary: "Show smaller rows in the app, on this computer", defaultValue: "off",
        values: .onOrOff, isPerDevice: true)
    package static let closeAfterCopying = Setting(
        name: "close-after-copying", summary: "Close the app's window after copying a code, on this computer",
        defaultValue: "off", values: .onOrOff, isPerDevice: true)
    package static let siteIcons = Setting(
        name: "site-icons", summary: "Let the app fetch each site's own icon, on this computer",
        defaultValue: "off",
        values: .onOrOff, isPerDevice: true,
        caution:
            "The app asks each site for its icon, so those sites and your network can tell where you have accounts."
    )

    package static let desktopSearch = Setting(
        name: "desktop-search", summary: "Let GNOME's search and KRunner find accounts, on this computer",
        defaultValue: "off", values: .onOrOff, isPerDevice: true)

    package static let passkeys = Setting(
        name: "passkeys", summary: "Answer browsers' requests for passkeys, on this computer",
        defaultValue: "on", values: .onOrOff, isPerDevice: true)

    package static let all = [
        clipboardTimeout, hideCodes, sort, idleTimeout, lockWithScreen, agent, keyring, notifications,
        notificationsPerDay, siteIcons, desktopSearch, passkeys, colorScheme, compactList, closeAfterCopying,
    ]

    /// A stored value that this release does not know reads as the default.
    func value(stored text: String) -> String { (try? canonical(text)) ?? defaultValue }

    /// Returns the spelling of a value that is stored. Throws if the setting does not accept the value.
    package func canonical(_ text: String) throws -> String {
        switch values {
        case .oneOf(let choices):
            let synonyms = ["true": "on", "yes": "on", "false": "off", "no": "off"]
            let choice = synonyms[text.lowercased()] ?? text.lowercased()
            guard choices.contains(choice) else {
                throw Failure.usage("\(name) must be \(choices.formattedAsList(.or)).")
            }
            return choice
        case .seconds(let range):
            guard let seconds = TimeFormat.parseDuration(text), range.contains(seconds) else {
                throw Failure.usage(
                    "\(name) must be from \(range.lowerBound) to \(range.upperBound) seconds.")
            }
            return String(seconds)
        case .count(let range):
            guard let count = Int(text), range.contains(count) else {
                throw Failure.usage(
                    "\(name) must be from \(range.lowerBound) to \(range.upperBound.withThousandsSeparators)."
                )
            }
            return String(count)
        }
    }
}
