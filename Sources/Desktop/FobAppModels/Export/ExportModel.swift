import FobCodeList
import FobLinux
import FobPrompts
import FobQR
import FobSession
import FobText
import FobTransfer
import FobVault

@MainActor package final class ExportModel {
    package enum Format: CaseIterable, Sendable {
        case encryptedAegis, google, exchange, aegis, json, links, sheet

        package var wording: (title: String, text: String) {
            switch self {
            case .encryptedAegis: ("Aegis, with a password", "For Aegis, Ente Auth and others")
            case .google: ("Google Authenticator", "QR codes for the phone to scan")
            case .aegis: ("Aegis, not encrypted", "For apps that cannot read the encrypted kind")
            case .exchange: ("Credential Exchange", "With your passkeys; not encrypted")
            case .json: ("JSON", "Every account in full, not encrypted")
            case .links: ("List of links", "Most apps read it; not encrypted")
            case .sheet: ("Page to print", "A QR code for each account; not encrypted")
            }
        }

        fileprivate var fileName: String {
            "fob-export." + ([.links: "txt", .sheet: "html"][self] ?? "json")
        }
    }

    private let controller: VaultController
    private let show: (WorkspaceModel.Sheet?) -> Void

    init(_ workspace: WorkspaceModel) {
        controller = workspace.controller
        show = { [weak workspace] in workspace?.sheet = $0 }
    }

    package func export(as format: Format) async {
        let records = await controller.attempt("Not Exported") { session in
            session.prompter?.tell("An export holds all your secrets.")
            let records = try session.authenticate().vault.recordsToExport()
            guard !records.accounts.active.isEmpty || format == .exchange && !records.passkeys.isEmpty else {
                throw Failure("There is no account to export. Add one first.")
            }
            return records
        }
        guard let records else { return }
        let accounts = records.accounts.active.map(records.detailsWithIcon)
        if format != .exchange {
            records.passkeysNotExportedWarning.map { controller.toasts.warn(Message($0)) }
        }
        await format == .google
            ? showTransfer(of: accounts) : save(accounts, passkeys: records.passkeys, as: format)
    }

    private func showTransfer(of accounts: [AccountDetails]) async {
        let made = await controller.reportingErrors("Not Exported") {
            try await runBlocking {
                // Short links give coarse codes, which scan from a small window.
                let export = Export.googleTransfer(accounts, length: 800)
                if export.count == 0, let partialFailure = export.partialFailure { throw partialFailure }
                return (try export.output.map(QRCodeModel.picture), export.remarks)
            }
        }
        guard let (pictures, remarks) = made else { return }
        let caution =
            "In Google Authenticator, choose Transfer accounts and then Import. Whoever sees these can make your codes."
        show(
            .qr(
                QRCodeModel(
                    title: "Google Authenticator", pictures: pictures, caution: caution,
                    controller: controller)
            ))
        tell(remarks)
    }

    private func save(_ accounts: [AccountDetails], passkeys: [Passkey], as format: Format) async {
        guard let path = await controller.chooseSaveLocation("Export", suggestedName: format.fileName) else {
            return
        }
        let saved = await controller.attempt("Not Exported") { session in
            try session.store.checkMayExport(to: path)
            let export: Export<String> =
                switch format {
                case .encryptedAegis:
                    try .aegis(
                        accounts, password: session.suppliedPrompter?.askNew("password for the export"))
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
        tell(
            (format == .encryptedAegis ? [] : [Export<String>.unencryptedWarning]) + remarks
                + [controller.accountIndex.unreadableNotice].compactMap(\.self))
    }

    private func tell(_ remarks: [String]) {
        if !remarks.isEmpty {
            controller.dialogs.showNotice("About This Export", remarks.joined(separator: "\n\n"))
        }
    }
}

extension Export {
    fileprivate var remarks: [String] {
        [lostDetailsWarning, partialFailure?.fullMessage.appText].compactMap(\.self)
    }
}
