import CFobGStreamer
import Dispatch
import FobImages
import FobLinux
import FobScan
import FobText
import Synchronization

// Reads a camera for `Camera` in FobImages.
//
//     fob-camera list          prints the cameras' names
//     fob-camera watch NAME    writes frames and the texts of QR codes, until the reader closes the pipe

enum SharedState {
    static let output = Mutex(FileDescriptor.standardOutput)
    static let hasStarted = Atomic(false)
    static let isScanning = Atomic(false)
}

@Sendable func send(_ event: Camera.Event) {
    if (try? SharedState.output.withLock({ try $0.write(event.encoded) })) == nil {
        ThisProcess.exit(status: 0)
    }
}

func openVideo(named name: String?) throws -> VideoStream {
    if let path = Environment.current["FOB_CAMERA"] { return try VideoStream(path: path) }
    let cameras = CameraDevice.all()
    guard let camera = cameras.first(where: { $0.name == name }) ?? cameras.first else {
        throw Failure("No camera was found. Connect one, or scan the screen or a picture instead.")
    }
    send(.cameras([camera.name] + cameras.map(\.name).filter { $0 != camera.name }))
    return try VideoStream(camera)
}

do {
    try ThisProcess.harden()
    gst_init(nil, nil)
    guard CommandLine.arguments.dropFirst() != ["list"] else {
        try FileDescriptor.standardOutput.write(CameraDevice.all().map { $0.name + "\n" }.joined())
        ThisProcess.exit(status: 0)
    }
    // Starting a camera can block forever, before the timeout for a frame applies.
    DispatchQueue.global().asyncAfter(deadline: .now() + 20) {
        guard !SharedState.hasStarted.load(ordering: .sequentiallyConsistent) else { return }
        send(.failure(VideoStream.noPicture.description))
    }
    let video = try openVideo(named: CommandLine.arguments.last)
    SharedState.hasStarted.store(true, ordering: .sequentiallyConsistent)
    while true {
        let frame = try video.nextFrame()
        // The preview is at most 640 pixels on a side. The scan uses the whole frame.
        let step = 1 + (max(frame.width, frame.height) - 1) / 640
        send(
            .frame(
                Bitmap(width: frame.width / step, height: frame.height / step) { frame[$0 * step, $1 * step] }
            ))
        // A scan takes longer than a frame lasts, so frames are skipped rather than let the preview stutter.
        guard !SharedState.isScanning.exchange(true, ordering: .sequentiallyConsistent) else { continue }
        DispatchQueue.global().async {
            for text in GrayImage(frame).qrTextsQuickly() { send(.text(text)) }
            SharedState.isScanning.store(false, ordering: .sequentiallyConsistent)
        }
    }
} catch {
    send(.failure(Failure(error).description))
}
