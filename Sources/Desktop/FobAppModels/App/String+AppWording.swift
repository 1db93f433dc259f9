extension String {
    /// Pairs of a command in some advice, and the app's way of doing the same. Longer phrases come first.
    private static let appWays: KeyValuePairs = [
        "Run the command again.": "Try again.",
        "Run 'fob config agent on'.": "Turn on Share the Unlock.",
        "run 'fob recover'": "choose Use the Recovery Code on Fob's first screen",
        "run 'fob recover --from DIR'": "choose Use the Recovery Code on Fob's first screen",
        " (--passphrase-file in a script)": "",
        "'fob help import' lists them.": "Try an export, a link or a QR code.",
        "Run 'fob sync join' to merge": "Choose Join to merge",
        "run 'fob sync join'": "choose Join in Preferences",
        "Run 'fob sync setup'": "Set up sync",
        "Run 'fob sync'": "Choose Sync Now in Preferences",
        "See 'fob sync status'": "See Sync in Preferences",
        "run 'fob passwd'": "change the passphrase in Preferences",
        "Run 'fob slots add'": "Replace the recovery code in Preferences",
        "run 'fob slots add'": "replace the recovery code in Preferences",
        "with 'fob backups save'": "from Backups",
        "'fob backups restore latest --purged' undoes that": "you can undo that in the Trash",
        "run 'fob import' on the file": "import the file",
        "'fob add' takes it": "choose Enter by Hand",
        "'fob add' can add it again": "Enter by Hand can add it again",
    ]

    /// With the ways out that the app has too, in the place of their commands.
    package var wordedForApp: String {
        Self.appWays.reduce(self) {
            $0.split(separator: $1.key, omittingEmptySubsequences: false).joined(separator: $1.value)
        }
    }
}
