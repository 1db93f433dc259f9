import FobAppModels
import FobOTP
import FobTestSupport
import FobVault

extension TestApp {
    var backupCodeForm: BackupCodeForm {
        get throws { try sheetModel { if case .backupCodeForm(let model) = $0 { model } else { nil } } }
    }

    var details: AccountDetailsModel {
        get throws { try sheetModel { if case .details(let model) = $0 { model } else { nil } } }
    }

    func openDetails(_ issuer: String) throws -> AccountDetailsModel {
        try workspace.showDetails(of: account(issuer))
        return try details
    }

    /// Changes the vault as another program would, and waits for the app to see it.
    func changeVault(_ change: (inout Records) throws -> Void) async throws {
        try fixture.vault.update(change)
        await controller.refresh().value
    }

    func storeBackupCodes(_ text: String, for issuer: String) async throws {
        let codes = try BackupCodeList(parsing: Secret(text.utf8)).codes
        try await changeVault { try $0.addBackupCodes(codes, to: .account($0.account(issuer))) }
    }
}
