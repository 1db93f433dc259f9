import FobAppModels
import FobGTK

/// The lucky codes that are coming, and those that the user has collected.
@MainActor func luckyPage(_ context: PageContext) -> Widget {
    let upcoming = UpcomingModel(context.workspace)
    let collection = CollectionModel(controller: context.controller)
    return VBox {
        context.header { Button("Kinds", run: context.workspace.showKinds).singleLine() }
        Switcher(context.controller.contents.version) { _ in
            ProgressBar("Searching", upcoming.progress).styled("osd").transparent(if: upcoming.progress >= 1)
                .task(upcoming.scanContinuously)
        }
        Form(width: 860) {
            Label(
                "Now and then, a code happens to be special, like 777 777 or the digits of π. Copy one before it expires, or click its notification, to collect it."
            ).wrapping()
            upcomingSection(upcoming, in: context.workspace)
            collectionSection(collection)
        }
        reloader(whenChanged: context.controller.contents.version, collection.load)
    }.onShow { $0.focusWithin() }
}
