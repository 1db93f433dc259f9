import FobLinux
import FobOTP
import FobText
import FobVault

/// The few settings that Fob needs before the vault is unlocked. They are in an unencrypted file that is
/// never synced.
package struct DeviceState: Equatable, Sendable {
    private var values: [String: String] = [:]

    package static let fileName = "device.json"

    /// A missing or damaged file gives the defaults, which are the safe ones.
    package init(in folder: Path) {
        let json = Self.read(in: folder)
        for member in json?.members ?? [] { values[member.key] = member.value.string }
        if json == nil, VaultStore.hasSynced(in: folder) { values["sync-folder-lost"] = "yes" }
    }

    /// The file, if it is there but cannot be read.
    package static func damagedFile(in folder: Path) -> Path? {
        let file = folder / fileName
        let isDamaged = !file.isAbsent && read(in: folder) == nil
        return isDamaged ? file : nil
    }

    private static func read(in folder: Path) -> JSON? {
        try? JSON(parsing: (folder / fileName).open().readAll(limit: 1 << 16).revealBytes())
    }

    package static func update(in folder: Path, _ change: (inout DeviceState) throws -> Void) throws {
        try (folder / "device.lock").withLock {
            let before = DeviceState(in: folder)
            var state = before
            try change(&state)
            guard state.values != before.values else { return }
            let json = JSON.object(
                state.values.sorted { $0.key < $1.key }.map { JSON.Member($0, .string($1)) })
            try (folder / fileName).replace(with: Array((json.text + "\n").utf8))
        }
    }

    package subscript(setting: Setting) -> String { setting.value(stored: values[setting.name] ?? "") }

    /// The value of any setting that is in force on this computer.
    ///
    /// - Parameter synced: The vault's settings. They are read only if they decide.
    package func value(of setting: Setting, synced: @autoclosure () throws -> Settings) rethrows -> String {
        switch setting {
        // Release 0.1.0 synced the idle time. That value holds until this computer has its own.
        case .idleTimeout where values[setting.name] == nil: try synced()[setting]
        case .lockWithScreen: locksWithScreen && !usesKeyring ? "on" : "off"
        default: try setting.isPerDevice ? self[setting] : synced()[setting]
        }
    }

    /// Whether the setting has no effect, because the keyring unlocks the vault again at once.
    package func isOverriddenByKeyring(_ setting: Setting) -> Bool {
        usesKeyring && [.idleTimeout, .lockWithScreen].contains(setting)
    }

    mutating func set(_ setting: Setting, to text: String?) throws {
        let didLockWithScreen = locksWithScreen
        values[setting.name] = try text.map(setting.canonical)
        if setting == .agent, locksWithScreen != didLockWithScreen {
            values[Setting.lockWithScreen.name] = didLockWithScreen ? "on" : "off"
        }
        if setting == .lockWithScreen, text == nil, !locksWithScreen { values[setting.name] = "on" }
    }

    package func idleTimeout(synced: Settings) -> UInt64 {
        UInt64(value(of: .idleTimeout, synced: synced)) ?? 0
    }

    /// Whether whatever holds the key must forget it when the screen locks.
    ///
    /// In release 0.1.0, turning off the agent turned this off too. That choice holds until this has its own value.
    package var locksWithScreen: Bool {
        values[Setting.lockWithScreen.name] == nil ? usesAgent : self[.lockWithScreen] == "on"
    }

    package var usesAgent: Bool { self[.agent] == "on" }

    package var sendsNotifications: Bool { self[.notifications] == "on" && usesAgent }

    /// A value that a feature stores under a name of its own.
    package subscript(text name: String) -> String? {
        get { values[name] }
        set { values[name] = newValue }
    }

    package var usesKeyring: Bool { self[.keyring] == "on" }

    /// Whether the keyring must not be used. Locking sets this, and an explicit unlock clears it.
    package var isKeyringSuspended: Bool {
        get { values["keyring-barred"] != nil }
        set { values["keyring-barred"] = newValue ? "yes" : nil }
    }

    /// A random token that locking rewrites when the agent is off, so that the app notices the lock.
    package var lockToken: String? {
        get { values["lock"] }
        set { values["lock"] = newValue }
    }

    /// The time when a user of the keyring is next asked for the passphrase, so that they do not forget it.
    var reminderTime: UnixTime {
        get { values["reminder"].flatMap { UnixTime($0) } ?? 0 }
        set { values["reminder"] = String(newValue) }
    }

    package var syncFolder: Path? {
        get { values["sync-folder"].map(Path.init) }
        set {
            values["sync-folder"] = newValue?.description
            values["sync-folder-lost"] = nil
        }
    }

    /// Whether this file was lost or damaged while sync was set up. This stays true when the file is written
    /// again, until the sync folder is set.
    package var hasLostSyncFolder: Bool { values["sync-folder-lost"] != nil }

    /// Whether a copy of the vault has been saved to another file system.
    package var hasSavedCopyElsewhere: Bool {
        get { values["copy-elsewhere"] != nil }
        set { values["copy-elsewhere"] = newValue ? "yes" : nil }
    }
}
