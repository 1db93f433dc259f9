/// The vault is missing or cannot be read. It is never taken for an empty one.
package struct UnreadableVault: Error, CustomStringConvertible {
    package let description: String
    /// Whether a backup may take its place. A newer Fob's vault is not broken.
    package let isReplaceable: Bool

    init(store: VaultStore, error: any Error) {
        let problem = "The vault \(store.path) \(VaultError.cause(of: error))."
        if case VaultError.newerFormat = error {
            (description, isReplaceable) = ("\(problem) Upgrade Fob.", false)
            return
        }
        isReplaceable = true
        if store.isNew {
            description =
                "There is no vault in \(store.folder) yet. Run 'fob init' to create one, or 'fob sync join DIR' or 'fob recover --from DIR' to get yours back."
        } else if let backup = store.backups.newestIntact {
            description = "\(problem) Run 'fob backups restore \(backup.name)' to use the newest good backup."
        } else {
            description =
                "\(problem) It has no good backup; if you saved a copy, run 'fob backups restore FILE'."
        }
    }
}
