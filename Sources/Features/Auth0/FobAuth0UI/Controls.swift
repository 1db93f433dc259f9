import FobAuth0Screens
import FobGTK

/// The button for a page's main action. It is disabled while an action is under way.
@MainActor func primaryButton(
    _ title: String, _ activity: MFAActivity, _ action: @escaping @MainActor () async -> Void
) -> Widget {
    secondaryButton(title, activity, action).styled("suggested-action")
}

@MainActor func secondaryButton(
    _ title: String, _ activity: MFAActivity, _ action: @escaping @MainActor () async -> Void
) -> Widget {
    Button(title, action).styled("pill").aligned(.center).enabled(if: !activity.isBusy)
}

@MainActor func paragraph(_ text: String) -> Widget { Label(text).wrapping().textCentered() }
