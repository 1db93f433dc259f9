import FobLinux
import FobPrompts

/// How the virtual key shows its dialogs, and the facts about this computer that decide what it asks.
package struct ConsentEnvironment: Sendable {
    let show: DialogPrompter.Show
    let hasDisplay: @Sendable () -> Bool
    /// Whether a real security key is plugged in.
    let hasOtherKey: @Sendable () -> Bool

    package static let current = ConsentEnvironment(
        show: { try $0.showInApp(until: $1) },
        hasDisplay: { Environment.current.hasDisplay },
        hasOtherKey: { HIDDevice.fidoKeys().contains { !$0.isVirtualKey } })

    package init(
        show: @escaping DialogPrompter.Show, hasDisplay: @escaping @Sendable () -> Bool,
        hasOtherKey: @escaping @Sendable () -> Bool
    ) {
        self.show = show
        self.hasDisplay = hasDisplay
        self.hasOtherKey = hasOtherKey
    }
}
