import Dispatch
import FobCamera
import FobScan
import FobSupport
import Synchronization

// Writes what the camera sees, and the texts of its QR codes, until nobody reads them: see Camera.

enum Shared {
    static let output = Mutex(Descriptor.standardOutput)
    static let isScanning = Atomic(false)
}

@Sendable func send(_ event: Camera.Event) {
    if (try? Shared.output.withLock({ try $0.write(event.encoded) })) == nil { ThisProcess.exit(status: 0) }
}

do {
    try ThisProcess.harden()
    let video = try Video(source: Environment.current["FOB_CAMERA"])
    while true {
        let frame = try video.nextFrame()
        let step = 1 + (max(frame.width, frame.height) - 1) / 640
        send(
            .frame(
                Bitmap(width: frame.width / step, height: frame.height / step) { frame[$0 * step, $1 * step] }
            ))
        // Reading takes longer than a frame lasts, and must not make the picture stutter.
        guard !Shared.isScanning.exchange(true, ordering: .sequentiallyConsistent) else { continue }
        DispatchQueue.global().async {
            for text in GreyImage(frame).qrTextsAtAGlance() { send(.text(text)) }
            Shared.isScanning.store(false, ordering: .sequentiallyConsistent)
        }
    }
} catch {
    send(.failure(Failure(error).description))
}
