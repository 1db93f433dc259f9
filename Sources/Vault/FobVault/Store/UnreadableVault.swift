import FobLinux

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
        // A restore would part this computer from the real vault, which may only be waiting for its drive.
        guard !store.path.isBrokenLink else {
            let restore = store.backups.newestIntact?.name ?? "FILE"
            description =
                "The vault \(store.path) is a link to a file that is not there. Mount its drive. "
                + "If the file is gone for good, remove the link and run 'fob backups restore \(restore)'."
            isReplaceable = false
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
