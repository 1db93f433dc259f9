import FobIcons
import FobLinux
import FobPrompts
import FobText
import FobTransfer
import Observation

/// This computer's icon pack, and choosing or removing it.
@MainActor @Observable package final class IconPackModel {
    private(set) var pack: IconPack?
    /// The version of the file that ``pack`` was read from.
    private(set) var version: FileStatus?
    private let controller: VaultController

    package init(controller: VaultController) { self.controller = controller }

    package var isInstalled: Bool { pack != nil }

    package var summary: String {
        guard let pack else { return "Logos that need no network, from a ZIP file made for Aegis" }
        return Self.describe(pack.name, iconCount: pack.iconCount)
    }

    /// Reads the pack again if its file has changed.
    package func load() async {
        let home = controller.home
        let current = IconPack.version(in: home)
        guard current != version else { return }
        let loaded = try? await runBlocking { IconPack(in: home) }
        // The file may have changed again meanwhile.
        guard current == IconPack.version(in: home) else { return await load() }
        pack = loaded
        version = current
    }

    package func choose() async {
        guard let file = await controller.chooseFiles("Choose an Icon Pack").first else { return }
        await controller.reportingErrors("Could Not Use Icon Pack") {
            guard let contents = try await Self.read(file) else {
                throw Failure(
                    "\(file.name) is not an icon pack. Choose a ZIP file that has a pack.json in it.")
            }
            try await install(contents)
        }
    }

    package func remove() async {
        await controller.reportingErrors("Could Not Remove Icon Pack") {
            try IconPack.remove(from: controller.home)
        }
        await load()
    }

    /// Offers to use each of the files that is an icon pack, and returns the others.
    func takePacks(from files: [Path]) async -> [Path] {
        var others: [Path] = []
        for file in files {
            await controller.reportingErrors("Could Not Use Icon Pack") {
                guard let contents = try await Self.read(file) else { return others.append(file) }
                let replacement = pack.map { " It replaces \($0.name)." } ?? ""
                let request = DialogRequest(
                    .confirmation("Use Pack"), "Use This Icon Pack?",
                    "\(Self.describe(contents.name, iconCount: contents.icons.count)).\(replacement)")
                if await controller.dialogs.confirm(request) { try await install(contents) }
            }
        }
        return others
    }

    private static func read(_ file: Path) async throws -> IconPack.Contents? {
        try await runBlocking { try IconPack.Contents(readingIfIconPack: file) }
    }

    private func install(_ contents: IconPack.Contents) async throws {
        try await runBlocking { [home = controller.home] in try IconPack.install(contents, in: home) }
        await load()
        controller.toasts.show("Now using \(contents.name)")
    }

    private static func describe(_ name: String, iconCount: Int) -> String {
        plural(
            iconCount, one: "\(name), with 1 icon",
            other: "\(name), with \(iconCount.withThousandsSeparators) icons")
    }
}

extension PreferencesModel {
    /// The list has a model of its own, which sees the pack's file change.
    package func makeIconPackModel() -> IconPackModel { IconPackModel(controller: controller) }
}
