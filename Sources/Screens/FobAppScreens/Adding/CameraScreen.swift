import FobCamera
import FobSupport
import FobTransfer
import Observation

/// The viewfinder. It stays open until it has an account, or every part of a Google transfer.
@MainActor @Observable package final class CameraScreen {
    package private(set) var frame: Bitmap?
    package private(set) var status = "Hold the QR code in front of the camera"
    /// Why there is no picture.
    package private(set) var problem: String?
    private var texts: [String] = []
    private let didScan: ([String]) -> Void

    package init(didScan: @escaping ([String]) -> Void) { self.didScan = didScan }

    /// Whether some parts have been seen, which the user may settle for.
    package var hasParts: Bool { !texts.isEmpty }

    /// The camera is on while this runs.
    package func watch() async {
        for await event in Camera.events() where !receive(event) { return }
    }

    package func finish() { didScan(texts) }

    /// Returns whether to go on watching.
    package func receive(_ event: Camera.Event) -> Bool {
        switch event {
        case .frame(let bitmap): frame = bitmap
        case .failure(let text): (frame, problem) = (nil, text)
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
