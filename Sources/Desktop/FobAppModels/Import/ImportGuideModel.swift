/// The apps that Fob imports from, and how to get the accounts out of each.
@MainActor package final class ImportGuideModel {
    package struct App: Equatable {
        enum Route { case file, folder, camera }

        package let name: String
        package let steps: String
        let route: Route

        init(_ name: String, _ steps: String, by route: Route = .file) {
            self.name = name
            self.steps = steps
            self.route = route
        }
    }

    package static let groups: [(title: String, apps: [App])] = [
        (
            "On a Phone",
            [
                App(
                    "Google Authenticator",
                    "In its menu, choose Transfer accounts, and show each QR code to the camera", by: .camera),
                App("Aegis", "Settings, Import & Export, Export"),
                App("2FAS", "Settings, 2FAS Backup, Export to file"),
                App("Ente Auth", "Settings, Data, Export codes"),
                App(
                    "Authy",
                    "It has no export. Choose a file made by a third-party export tool, such as decrypted_tokens.json"
                ),
                App(
                    "Microsoft Authenticator",
                    "It has no export. From a rooted phone, copy its PhoneFactor and PhoneFactor-wal files"),
                App("Duo Mobile", "It has no export. From a rooted phone, copy its accounts.json"),
                App("Proton, Bitwarden or LastPass Authenticator", "In its settings, export to a file"),
                App("FreeOTP, andOTP, Stratum or TOTP Authenticator", "In its menu, make a backup"),
                App("Raivo or Chronos", "In its settings, export to a ZIP"),
            ]
        ),
        (
            "In a Password Manager",
            [
                App(
                    "KeePass or KeePassXC",
                    "Choose the database file, together with its key file if it has one"),
                App("Bitwarden", "Tools, Export vault, as JSON. If encrypted, choose Password protected"),
                App("1Password", "File, Export, as 1PUX"),
                App("Apple Passwords", "File, Export All Passwords"),
                App("Proton Pass", "Settings, Export"),
                App("Enpass or Keeper", "Export as JSON"),
                App("pass or gopass", "Choose the store's folder", by: .folder),
            ]
        ),
        (
            "Other Sources",
            [
                App("GNOME Authenticator", "Preferences, Backup/Restore, as plain text"),
                App("OTPClient or cotp", "Choose its database file"),
                App("The Authenticator extension", "Settings, Backup, Download Backup File"),
                App("2FAuth or Nextcloud OTP Manager", "Export the accounts as JSON"),
                App(
                    "A spreadsheet or notes", "Save it as CSV with a header, or as lines of \"site: SECRET\""),
                App("Hardware tokens", "Choose the PSKC or CSV file from their manufacturer"),
            ]
        ),
    ]

    private weak var workspace: WorkspaceModel?

    init(_ workspace: WorkspaceModel) { self.workspace = workspace }

    /// Opens a file chooser, a folder chooser or the camera. The format is detected, so `app` decides only that.
    package func open(for app: App? = nil) async {
        guard let importer = workspace.map(ImportCoordinator.init) else { return }
        switch app?.route ?? .file {
        case .file: await importer.chooseFiles("Import")
        case .folder: await importer.chooseFolder()
        case .camera: importer.openCamera()
        }
    }
}
