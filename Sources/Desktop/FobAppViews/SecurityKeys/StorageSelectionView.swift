import FobAppModels
import FobGTK

/// The switches for where to save a new account. They are hidden while no security key is available.
@MainActor func storageSelectionView(_ storage: StorageSelection) -> Widget {
    Switcher(storage.availableKeys) { keys in
        guard !keys.isEmpty else { return nil }
        return Group(
            "Save To",
            "A secret cannot be read back from a security key. Save it somewhere else too, as a backup."
        ) {
            Row.toggle("Vault", isOn: Editable(storage, \.isInVault)).visible(if: storage.hasVault)
            for key in keys {
                Row.toggle(
                    key.title,
                    isOn: Editable(get: { storage.includes(key) }, set: { storage.set(key, included: $0) }))
            }
            Row.toggle("Require Touch", isOn: Editable(storage, \.needsTouch)).visible(
                if: !storage.selectedKeys.isEmpty)
        }
    }
}
