import Dispatch
import FobLinux

/// Reports changes to a vault's files, and to whether its agent holds the key. It uses no CPU in between.
final class VaultFolderWatcher {
    private let watch: FolderWatch
    private let source: any DispatchSourceRead

    init(onChange: @escaping @MainActor () -> Void) throws {
        let watch = try FolderWatch()
        self.watch = watch
        source = DispatchSource.makeReadSource(fileDescriptor: watch.events.number, queue: .main)
        source.setEventHandler {
            watch.drain()
            MainActor.assumeIsolated(onChange)
        }
        source.activate()
    }

    deinit { source.cancel() }

    /// Adds folders to the watch, from any thread. Each refresh calls it, because folders are created and deleted.
    var watchFolders: @Sendable ([Path]) -> Void {
        { [watch] folders in
            for folder in folders { watch.add(folder) }
        }
    }
}
