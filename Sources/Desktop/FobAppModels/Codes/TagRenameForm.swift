import Observation

/// The new name for a tag.
@MainActor @Observable package final class TagRenameForm {
    package var name: String
    private let rename: (String) async -> Void

    init(_ tag: String, rename: @escaping (String) async -> Void) {
        name = tag
        self.rename = rename
    }

    package func save() async { await rename(name) }
}
