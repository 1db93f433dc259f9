import FobVault

/// The user's preferences. They are stored in the vault, so that they sync to other devices.
package struct Settings: Sendable {
    fileprivate var record = Record()

    package init() {}

    package subscript(setting: Setting) -> String { setting.value(stored: record[text: setting.name]) }

    /// Changes a setting. `nil` restores the default.
    package mutating func set(_ setting: Setting, to text: String?) throws {
        record[text: setting.name] = try text.map(setting.canonical) ?? ""
    }

    package var clipboardTimeout: UInt64 { UInt64(self[.clipboardTimeout]) ?? 0 }

    package var notificationsPerDay: Int { Int(self[.notificationsPerDay]) ?? 0 }

    package var hidesCodes: Bool { self[.hideCodes] == "on" }

    package var listOrder: ListOrder { ListOrder(rawValue: self[.sort]) ?? .manual }
}

extension Records {
    private static let settingsKind = RecordKind("settings", flags: .withAccounts)

    package var settings: Settings {
        get {
            var settings = Settings()
            settings.record = self[Self.settingsKind, .only]
            return settings
        }
        set { self[Self.settingsKind, .only] = newValue.record }
    }
}

extension Vault {
    package func settings() throws -> Settings { try recordsWithoutAccounts().settings }
}
