import Observation

/// The form that renames an account on a security key.
@MainActor @Observable package final class KeyAccountRenameForm {
    package var issuer: String
    package var name: String
    private let rename: (_ issuer: String, _ name: String) async -> Void

    init(_ row: SecurityKeySection.Row, rename: @escaping (String, String) async -> Void) {
        issuer = row.issuer
        name = row.name
        self.rename = rename
    }

    package func save() async { await rename(issuer, name) }
}
