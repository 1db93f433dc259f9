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
    /// The reason that the camera gives no image.
    package private(set) var errorMessage: String?
    /// The names of the connected cameras.
    package private(set) var cameras: [String] = []
    /// The camera in use. Until one has started, this is the camera that the user chose last time.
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

    /// Whether some parts of a transfer have been scanned. The user may import just those.
    package var hasScannedParts: Bool { !texts.isEmpty }

    /// Turns the camera on, until ``stop()`` or a finished scan.
    package func start() {
        let earlier = captureTask
        earlier?.cancel()
        captureTask = Task {
            await earlier?.value
            guard !Task.isCancelled else { return }
            frame = nil
            errorMessage = nil
            for await event in Camera.events(from: camera) {
                guard !Task.isCancelled, receive(event) else { return }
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

    /// Handles an event from the camera, and returns whether to continue scanning.
    package func receive(_ event: Camera.Event) -> Bool {
        switch event {
        case .cameras(let names):
            camera = names.first
            cameras = names.sorted()
        case .frame(let bitmap): frame = bitmap
        case .failure(let text):
            frame = nil
            errorMessage = text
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
                status = "Scanned \(seen) of \(count). Show the next QR code"
            } catch {
                status = error.appText
            }
        case .text: break
        }
        return true
    }
}
