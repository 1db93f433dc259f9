import CFobGStreamer
import Dispatch
import FobImages
import FobLinux
import FobScan
import FobText
import Synchronization

// "list" prints the cameras' names. "watch NAME" writes what one sees, and the texts of its QR codes, until nobody
// reads them: see Camera.

enum Shared {
    static let output = Mutex(FileDescriptor.standardOutput)
    static let hasStarted = Atomic(false)
    static let isScanning = Atomic(false)
}

@Sendable func send(_ event: Camera.Event) {
    if (try? Shared.output.withLock({ try $0.write(event.encoded) })) == nil { ThisProcess.exit(status: 0) }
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
    // Starting a camera can block for good, where no wait for a frame would notice.
    DispatchQueue.global().asyncAfter(deadline: .now() + 20) {
        guard !Shared.hasStarted.load(ordering: .sequentiallyConsistent) else { return }
        send(.failure(VideoStream.noPicture.description))
    }
    let video = try openVideo(named: CommandLine.arguments.last)
    Shared.hasStarted.store(true, ordering: .sequentiallyConsistent)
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
            for text in GrayImage(frame).qrTextsQuickly() { send(.text(text)) }
            Shared.isScanning.store(false, ordering: .sequentiallyConsistent)
        }
    }
} catch {
    send(.failure(Failure(error).description))
}
