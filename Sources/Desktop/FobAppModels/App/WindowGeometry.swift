import FobSession

/// The size of the window, which is remembered on this computer.
package struct WindowGeometry: Equatable, Sendable {
    package var width = 860
    package var height = 680
    package var isMaximized = false

    @MainActor package init(rememberedBy controller: VaultController) {
        let numbers = (controller.device[text: "window"] ?? "").split(separator: " ").compactMap { Int($0) }
        guard numbers.count == 3, numbers.prefix(2).allSatisfy((100...10_000).contains) else { return }
        width = numbers[0]
        height = numbers[1]
        isMaximized = numbers[2] == 1
    }

    @MainActor package func remember(in controller: VaultController) async {
        await controller.remember("\(width) \(height) \(isMaximized ? 1 : 0)", as: "window")
    }
}
