import FobLinux

/// File choosers close when the vault locks, so that nothing begun before a lock is finished after it.
extension VaultController {
    package func chooseFiles(_ title: String) async -> [Path] {
        await choose { await $0.chooseFiles(title) } ?? []
    }

    package func chooseFolder(_ title: String) async -> Path? {
        await choose { await $0.chooseFolder(title) }
    }

    package func chooseSaveLocation(_ title: String, suggestedName name: String) async -> Path? {
        await choose { await $0.chooseSaveLocation(title, suggestedName: name) }
    }

    private func choose<Choice: Sendable>(_ ask: @escaping @MainActor (any PlatformServices) async -> Choice?)
        async
        -> Choice?
    {
        let task = Task { await ask(platform) }
        cancelFileChooser = task.cancel
        let choice = await task.value
        return task.isCancelled ? nil : choice
    }
}
