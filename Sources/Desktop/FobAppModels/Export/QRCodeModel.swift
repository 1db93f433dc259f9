import FobImages
import FobOTP
import FobPrompts
import FobQR
import FobSession
import FobText
import FobVault
import Observation

/// QR codes for another app to scan. They hold secrets, so they show only while the window is in front.
@MainActor @Observable package final class QRCodeModel {
    package let title: String
    package let caution: String
    package private(set) var part = 0
    private let pictures: [Bitmap]
    private let key: String?
    private let controller: VaultController

    init(title: String, pictures: [Bitmap], key: String? = nil, caution: String, controller: VaultController)
    {
        (self.title, self.pictures, self.key, self.caution, self.controller) = (
            title, pictures, key, caution, controller
        )
    }

    package var partCount: Int { pictures.count }

    package var picture: Bitmap? { controller.isFocused ? pictures.dropFirst(part).first : nil }

    /// The setup key, in fours.
    package var visibleSetupKey: String {
        guard controller.isFocused, let key else { return "" }
        return key.groupedInFours()
    }

    package func turn(by offset: Int) { part = max(0, min(part + offset, partCount - 1)) }

    nonisolated static func picture(of link: String) throws -> Bitmap {
        try QRCode(holdingAccounts: link).bitmap
    }
}

extension WorkspaceModel {
    package func showQRCode(of account: Account) async {
        let picture = await controller.attempt("Not Shown") { session in
            session.prompter?.tell("The QR code holds the secret of \(account.label).")
            _ = try session.authenticate()
            return try QRCodeModel.picture(of: account.uri.reveal())
        }
        guard let picture else { return }
        let generator = account.generator
        let drift =
            generator.counter == nil
            ? "" : " Two devices with one counter-based account drift apart; use only one."
        sheet = .qr(
            QRCodeModel(
                title: account.label, pictures: [picture], key: generator.kind.reveal(generator.secret),
                caution: "Whoever sees this can make your codes.\(drift)", controller: controller))
    }
}
