import FobCodeList
import FobLinux
import FobPrompts
import FobQR
import FobSession
import FobText
import FobTransfer
import FobVault

/// Exports all accounts, or some of them, in a format that the user picks.
@MainActor package final class ExportModel {
    package enum Format: CaseIterable, Sendable {
        case encryptedAegis, google, exchange, aegis, json, links, sheet

        package var title: String {
            switch self {
            case .encryptedAegis: "Aegis, Encrypted"
            case .google: "Google Authenticator"
            case .exchange: "Credential Exchange"
            case .aegis: "Aegis, Not Encrypted"
            case .json: "JSON"
            case .links: "List of Links"
            case .sheet: "Printable Page"
            }
        }

        package var subtitle: String {
            switch self {
            case .encryptedAegis: "For Aegis, Ente Auth and others. Protected by a password"
            case .google: "QR codes to scan with your phone"
            case .exchange: "Includes your passkeys. Not encrypted"
            case .aegis: "For apps that cannot read encrypted Aegis files"
            case .json: "Accounts with their tags, notes and icons. Not encrypted"
            case .links: "Most apps can import this. Not encrypted"
            case .sheet: "A QR code for each account. Not encrypted"
            }
        }

        fileprivate var fileName: String {
            switch self {
            case .links: "fob-export.txt"
            case .sheet: "fob-export.html"
            case .encryptedAegis, .google, .exchange, .aegis, .json: "fob-export.json"
            }
        }
    }

    private let controller: VaultController
    private let show: (WorkspaceModel.Sheet?) -> Void

    /// The accounts that were selected in the list, or `nil` for the whole vault.
    private let selection: Set<RecordID>?

    init(_ workspace: WorkspaceModel, selection: Set<RecordID>? = nil) {
        self.selection = selection
        controller = workspace.controller
        show = { [weak workspace] in workspace?.sheet = $0 }
    }

    package func export(as format: Format) async {
        let records = await controller.attempt("Could Not Export") { session in
            session.prompter?.tell("An export contains the secrets of all your accounts.")
            let records = try session.authenticate().vault.recordsToExport()
            let exportsPasskeys = format == .exchange && !records.passkeys.isEmpty
            guard !records.accounts.active.isEmpty || exportsPasskeys else {
                throw Failure("There are no accounts to export. Add one first.")
            }
            return records
        }
        guard let records else { return }
        let accounts = records.accounts.active.filter { selection?.contains($0.id) ?? true }.map(
            records.detailsWithIcon)
        if format != .exchange, selection == nil, let warning = records.passkeysNotExportedWarning {
            controller.toasts.warn(warning)
        }
        if format == .google {
            await showTransfer(of: accounts)
        } else {
            await save(accounts, passkeys: selection == nil ? records.passkeys : [], as: format)
        }
    }

    private func showTransfer(of accounts: [AccountDetails]) async {
        let made = await controller.reportingErrors("Could Not Export") {
            try await runBlocking {
                // Shorter links make coarser QR codes, which can be scanned from a small window.
                let export = Export.googleTransfer(accounts, length: 800)
                if export.count == 0, let partialFailure = export.partialFailure { throw partialFailure }
                return (try export.output.map(QRCodeModel.picture), export.remarks)
            }
        }
        guard let (pictures, remarks) = made else { return }
        let caution =
            "In Google Authenticator, choose Transfer accounts and then Import. Anyone who sees these QR codes can generate your codes."
        show(
            .qr(
                QRCodeModel(
                    title: "Google Authenticator", pictures: pictures, caution: caution,
                    controller: controller)
            ))
        showRemarks(remarks)
    }

    private func save(_ accounts: [AccountDetails], passkeys: [Passkey], as format: Format) async {
        guard let path = await controller.chooseSaveLocation("Export", suggestedName: format.fileName) else {
            return
        }
        let saved = await controller.attempt("Could Not Export") { session in
            try session.store.checkMayExport(to: path)
            let export: Export<String> =
                switch format {
                case .encryptedAegis:
                    try .aegis(
                        accounts, password: session.suppliedPrompter?.askNew(.exportPassword))
                case .aegis: try .aegis(accounts, password: nil)
                case .json: .json(accounts)
                case .exchange: .credentialExchange(accounts, passkeys: passkeys, at: session.store.clock.now)
                case .links, .google: .links(accounts)
                case .sheet: .sheet(accounts, at: session.store.clock.now) { QRCode($0)?.svg }
                }
            try path.save(Array(export.output.utf8))
            return (export.summary, export.remarks)
        }
        guard let (summary, remarks) = saved else { return }
        show(nil)
        controller.toasts.show("Exported \(summary)")
        var notices = remarks
        if format != .encryptedAegis { notices.insert("\(Export<String>.unencryptedWarning)", at: 0) }
        if let notice = controller.accountIndex.unreadableNotice { notices.append(notice) }
        showRemarks(notices)
    }

    private func showRemarks(_ remarks: [Message]) {
        if !remarks.isEmpty {
            controller.dialogs.showNotice(
                "About This Export", remarks.map(\.appText).joined(separator: "\n\n"))
        }
    }
}

extension Export {
    /// What the export had to leave out.
    fileprivate var remarks: [Message] {
        [lostDetailsWarning.map { "\($0)" }, partialFailure?.fullMessage].compactMap(\.self)
    }
}
