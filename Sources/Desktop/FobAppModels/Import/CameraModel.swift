import FobImages
import FobLinux
import FobSession
import FobText
import FobTransfer
import Observation

/// The viewfinder. It stays open until it has an account, or every part of a Google transfer.
@MainActor @Observable package final class CameraModel {
    package private(set) var frame: Bitmap?
    package private(set) var status = "Hold the QR code in front of the camera"
    /// Why there is no picture.
    package private(set) var errorMessage: String?
    /// The names of those that are connected.
    package private(set) var cameras: [String] = []
    /// The one in use. Until the first is on, it is the one that the user chose last time.
    package private(set) var camera: String?
    private var texts: [String] = []
    private let home: Path?
    @ObservationIgnored private var captureTask: Task<Void, Never>?
    private let didScan: ([String]) -> Void

    private nonisolated static let choiceName = "camera"

    /// - Parameter home: Where the choice of camera is remembered.
    package init(home: Path?, didScan: @escaping ([String]) -> Void) {
        self.home = home
        self.didScan = didScan
        camera = home.flatMap { DeviceState(in: $0)[text: Self.choiceName] }
    }

    /// Whether some parts have been seen, which the user may settle for.
    package var hasScannedParts: Bool { !texts.isEmpty }

    /// Turns the camera on, until ``stop()`` or a finished scan.
    package func start() {
        let earlier = captureTask
        earlier?.cancel()
        captureTask = Task {
            await earlier?.value
            guard !Task.isCancelled else { return }
            (frame, errorMessage) = (nil, nil)
            for await event in Camera.events(from: camera) where Task.isCancelled || !receive(event) {
                return
            }
        }
    }

    package func stop() { captureTask?.cancel() }

    package func choose(_ name: String) {
        guard name != camera else { return }
        camera = name
        start()
        guard let home else { return }
        runOnNewThread { try? DeviceState.update(in: home) { $0[text: Self.choiceName] = name } }
    }

    package func finish() { didScan(texts) }

    /// Returns whether to go on watching.
    package func receive(_ event: Camera.Event) -> Bool {
        switch event {
        case .cameras(let names):
            camera = names.first
            cameras = names.sorted()
        case .frame(let bitmap): frame = bitmap
        case .failure(let text): (frame, errorMessage) = (nil, text)
        case .text(let text) where !texts.contains(text):
            do {
                var contents = try Import(tools: ImportTools())
                try contents.read(scanned: [text], from: "The camera")
                try contents.read(scanned: texts + [text], from: "The camera")
                texts.append(text)
                guard let (seen, count) = contents.unfinishedTransfer else {
                    finish()
                    return false
                }
                status = "\(seen) of \(count). Now show the next part"
            } catch {
                status = Failure(error).description
            }
        case .text: break
        }
        return true
    }
}
