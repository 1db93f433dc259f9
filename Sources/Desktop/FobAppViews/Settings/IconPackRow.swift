import FobAppModels
import FobGTK

/// The row of Preferences that chooses or removes the icon pack.
@MainActor func iconPackRow(_ model: IconPackModel) -> Widget {
    Row(
        child: HBox(spacing: 8) {
            VBox(spacing: 2) {
                Label("Icon Pack").wrapping()
                Label(model.summary).wrapping().styled("dim-label", "caption")
            }.fillingWidth().aligned(.fill, .center)
            Button(icon: "user-trash-symbolic", "Remove Icon Pack", model.remove).styled("flat")
                .visible(if: model.isInstalled)
            Button("Choose…", model.choose).singleLine().accessibleName("Icon Pack: Choose…").aligned(
                .fill, .center)
        }.minimumSize(height: 38).padded(12, 8)
    ).accessibleName("Icon Pack, \(model.summary)").unfocusable().task(model.load)
}
