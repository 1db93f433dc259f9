import FobImages
import FobOTP
import FobPrompts
import FobQR
import FobSession
import FobText
import FobVault
import Observation

/// QR codes for another app to scan. They hold secrets, so they are visible only while the window has the focus.
@MainActor @Observable package final class QRCodeModel {
    package let title: String
    package let caution: String
    package private(set) var part = 0
    private let pictures: [Bitmap]
    private let key: String?
    private let controller: VaultController

    init(title: String, pictures: [Bitmap], key: String? = nil, caution: String, controller: VaultController)
    {
        self.title = title
        self.pictures = pictures
        self.key = key
        self.caution = caution
        self.controller = controller
    }

    package var partCount: Int { pictures.count }

    package var picture: Bitmap? { controller.isFocused ? pictures.dropFirst(part).first : nil }

    /// The setup key, in groups of four characters.
    package var visibleSetupKey: String {
        guard controller.isFocused, let key else { return "" }
        return key.groupedInFours()
    }

    package func changePart(by offset: Int) { part = max(0, min(part + offset, partCount - 1)) }

    nonisolated static func picture(of link: String) throws -> Bitmap {
        try QRCode(holdingAccounts: link).bitmap
    }
}

extension WorkspaceModel {
    package func showQRCode(of account: Account) async {
        let picture = await controller.attempt("Could Not Show QR Code") { session in
            session.prompter?.tell("The QR code contains the secret of \(account.label).")
            _ = try session.authenticate()
            return try QRCodeModel.picture(of: account.uri.reveal())
        }
        guard let picture else { return }
        let generator = account.generator
        let caution =
            generator.counter == nil
            ? "Anyone who sees this QR code can generate your codes."
            : "Anyone who sees this QR code can generate your codes. Use a counter-based account on only one device, or the counters will drift apart."
        sheet = .qr(
            QRCodeModel(
                title: account.label, pictures: [picture], key: generator.kind.reveal(generator.secret),
                caution: caution, controller: controller))
    }
}
