import FobOTP
import FobSession
import FobSupport
import FobVault

/// A way to write accounts out, secrets included.
package enum ExportFormat: String, CaseIterable, Sendable {
    case json
    case uris

    package func text(of entries: [Entry]) -> String {
        switch self {
        case .json: entries.map { $0.revealSecrets(in: $0.publicJSON) }.json.text + "\n"
        case .uris: entries.map { $0.uri.reveal() + "\n" }.joined()
        }
    }
}
