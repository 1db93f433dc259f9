import FobTransfer

extension TransferRemedy: AppRemedy {
    package var appAdvice: String {
        switch self {
        case .listFormats: "Choose Import to see the apps that Fob can import from."
        case .giveKeyFile: "If it has a key file, select both files together."
        case .addManually: "If it is a setup key, add the account with Enter Setup Key."
        case .addBackupCodes: "If it has backup codes, paste them into each account's Details."
        case .addAgain: "You can add it again with its QR code or setup key."
        case .restoreFromTrash: "You can restore it on the Trash page."
        case .chooseFormat, .detectFormat, .givePassword, .enterBothPasswords, .decryptFirst,
            .turnOnBackupFlags, .exportAsCredentialExchange, .saveBackup:
            advice
        }
    }
}
