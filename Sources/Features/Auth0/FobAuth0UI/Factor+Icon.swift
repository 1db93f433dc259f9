import FobAuth0

extension Factor {
    var icon: String {
        switch self {
        case .totp: "input-dialpad-symbolic"
        case .phone: "call-start-symbolic"
        case .email: "mail-unread-symbolic"
        case .push: "phone-symbolic"
        case .recoveryCode: "document-revert-symbolic"
        case .passkey: "dialog-password-symbolic"
        default: "security-high-symbolic"
        }
    }
}
