import FobAccounts
import FobCommandLine
import FobText

/// The formats of `fob qr`.
package enum QRFormat: String, CaseIterable, Sendable {
    case text = "text"
    case png = "png"
    case svg = "svg"

    package static let names = allCases.map(\.rawValue)
}

extension Option {
    package static let accountType = Option(
        "type", value: "TYPE", "totp (the default), hotp, steam, motp or yandex",
        completion: .words(["totp", "hotp", "steam", "motp", "yandex"]))
    package static let screen = Option("screen", "Read the QR code that is on the screen")
    package static let camera = Option("camera", "Scan with the camera, in a window")
    package static let clipboard = Option(
        "clipboard", "Read the link, setup key or picture that is on the clipboard")
    package static let passwordFile = Option(
        "password-file", value: "FILE", "Read the password from this file's first line", completion: .files)
    package static let keyFile = Option(
        "key-file", value: "FILE", "The key file of a KeePass database", completion: .files)
    package static let importFormat = Option(
        "format", value: "FORMAT", "Use this format instead of detecting it; rarely needed")
    package static let dryRun = Option("dry-run", "Show what would happen, and write nothing")
    package static let exportFormat = Option(
        "format", value: "FORMAT", ExportFormat.names.formattedAsList(.or),
        completion: .words(ExportFormat.names))
    package static let qrFormat = Option(
        "format", value: "FORMAT",
        "\(QRFormat.names.formattedAsList(.or)); by default, the extension of --output decides",
        completion: .words(QRFormat.names))
    package static let since = Option("since", value: "TIME", "Export only accounts added since this time")
    package static let onlyNew = Option("new", "Export only what has not been exported in this format before")
    package static let output = Option(
        "output", letter: "o", value: "FILE", "Write to this file, which only you can read",
        completion: .files)
}

/// `fob-transfer` implements these.
extension Command {
    package static let add = Command(
        "add", operands: "[URI | IMAGE | -]", count: 0...1, completion: .files, summary: "Add an account",
        details: """
            By itself, it asks for an otpauth link or a setup key, which keeps the secret out of your shell's history. \
            IMAGE is a picture of a QR code. With '-' it reads links, one per line, or a picture from standard input. \
            With --issuer or --name it takes a setup key by prompt or from standard input; the PIN of an mOTP or Yandex \
            account follows on the next line. An account of the same name is never replaced.
            """,
        options: [.screen, .camera, .clipboard, .issuer, .name, .accountType] + Option.parameters + [
            .note, .tag, .site, .favorite,
        ],
        examples: [
            "fob add", "fob add --screen", "fob add 'otpauth://totp/Example:me?secret=JBSWY3DPEHPK3PXP'",
            "fob add --issuer Example --name me --digits 8 < key.txt",
        ])

    package static let `import` = Command(
        "import", operands: "FILE... | DIR | -", count: .anyNumber, completion: .files,
        summary: "Import accounts from another app",
        details: """
            It reads these, plain or encrypted: Aegis, 2FAS, 2FAuth, Ente, Google and Microsoft Authenticator, Bitwarden, Proton \
            Authenticator and Pass, andOTP, FreeOTP and FreeOTP+, Stratum, Raivo, LastPass, Authy and its dumps, Steam, Duo, \
            Chronos, cotp, OTPClient, GNOME Authenticator, TOTP Authenticator, the Authenticator extension, Nextcloud OTP \
            Manager, Apple Passwords, 1Password, Enpass, Keeper, KeePass, WinAuth, a pass store's folder, PSKC, \
            .google_authenticator, users.oath, tables with a column of secrets, notes of 'site: SECRET' lines, links in any \
            text, pictures of QR codes, and Fob's own files. Passkeys come from Credential Exchange files, Bitwarden and \
            KeePassXC. Only new accounts are added, and passwords are never stored. Exit status 5 means that an entry could not be \
            imported. If the vault has an entry's secret with other parameters, Fob offers to correct them, and --yes accepts.
            """,
        options: [.passwordFile, .keyFile, .importFormat, .dryRun, .screen, .camera, .clipboard],
        examples: [
            "fob import aegis-backup.json", "fob import part1.png part2.png",
            "fob import ~/.password-store --dry-run",
        ])

    package static let export = Command(
        "export", operands: "[QUERY]", count: .anyNumber, summary: "Export accounts, including their secrets",
        details: """
            Only aegis can be encrypted: with --password-file, or at the prompt. google shows transfer QR codes on a \
            terminal, writes pictures if FILE ends in .png or .svg, and otherwise writes their links. html is a page to \
            print. Only cxf, the Credential Exchange Format, includes passkeys. An account that a format cannot \
            represent is reported and left out, never altered. This computer remembers what it has exported in each \
            format, so --new gives a phone only the accounts that it lacks.
            """,
        options: [.exportFormat, .onlyNew, .since, .output, .passwordFile],
        examples: [
            "fob export --format aegis --output for-my-phone.json",
            "fob export --format google --new", "fob export --format google --since 2030-01-31",
        ])

    package static let qr = Command(
        "qr", operands: "QUERY", count: .oneOrMore,
        summary: "Show an account's QR code, for another app to scan",
        details: "The QR code contains the secret.", options: [.output, .qrFormat],
        examples: ["fob qr github", "fob qr github --output github.png"])
}
