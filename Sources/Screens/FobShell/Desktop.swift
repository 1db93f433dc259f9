import FobSupport

/// What the screens need from a toolkit.
@MainActor package protocol Desktop: AnyObject {
    /// Copies text, marked as secret. The closure clears the clipboard, unless something else has been copied since.
    func copy(secret: String) -> () -> Void

    /// Keeps the app running until `work` is done, even if its window closes.
    func stay(for work: @escaping @MainActor () async -> Void)

    // Nothing is chosen if the user backs out, or the task is cancelled.
    func chooseFiles(_ title: String) async -> [Path]
    func chooseFolder(_ title: String) async -> Path?
    func choosePlace(_ title: String, forFile name: String) async -> Path?
}
