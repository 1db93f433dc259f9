import CFobGStreamer
import CFobPixbuf
import FobText

/// A camera that GStreamer has found, through PipeWire or Video4Linux. It lasts as long as the program does.
struct CameraDevice {
    private(set) var name: String
    private let device: UnsafeMutablePointer<GstDevice>
    private let formats: [UnsafeMutablePointer<GstStructure>?]

    /// The cameras, with color ones first. A laptop's gray camera is the infrared one for face recognition.
    static func all() -> [CameraDevice] {
        let monitor = gst_device_monitor_new()
        gst_device_monitor_add_filter(monitor, "Video/Source", nil)
        // PipeWire 1.4.2 to 1.4.5 lists nothing for a monitor that has not been started.
        gst_device_monitor_start(monitor)
        fob_await_device_monitor(monitor)
        let devices = sequence(first: gst_device_monitor_get_devices(monitor), next: { $0?.pointee.next })
            .compactMap { $0?.pointee.data }.map { CameraDevice($0.assumingMemoryBound(to: GstDevice.self)) }
            .filter { $0.decoding != nil }
            .sorted { ($0.isGray ? 1 : 0, $0.name, $0.address) < ($1.isGray ? 1 : 0, $1.name, $1.address) }
        return devices.enumerated().map { index, device in
            var device = device
            let earlierWithSameName = devices[..<index].count { $0.name == device.name }
            if earlierWithSameName > 0 { device.name += " (\(earlierWithSameName + 1))" }
            return device
        }
    }

    private init(_ device: UnsafeMutablePointer<GstDevice>) {
        self.device = device
        name =
            String(gst_device_get_display_name(device).map { String(cString: $0) }?.prefix(100) ?? "Camera")
            .escapingControlCharacters
        let caps = gst_device_get_caps(device)
        formats = (0..<(caps.map { gst_caps_get_size($0) } ?? 0)).map {
            gst_caps_get_structure(caps, $0)
        }
    }

    func makeSource() -> UnsafeMutablePointer<GstElement>? { gst_device_create_element(device, nil) }

    /// The start of a pipeline that gives raw video, or `nil` if the camera has no usual format. PipeWire must be told
    /// which one is wanted, or it never starts.
    var decoding: String? {
        has("video/x-raw") ? "video/x-raw" : has("image/jpeg") ? "image/jpeg ! jpegdec" : nil
    }

    private func has(_ type: String) -> Bool {
        formats.contains { gst_structure_has_name($0, type) != 0 }
    }

    private var isGray: Bool { formats.allSatisfy { Self.text("format", in: $0).hasPrefix("GRAY") } }

    /// The device's path. Sorting by it gives cameras with the same name the same order in every run.
    private var address: String {
        let properties = gst_device_get_properties(device)
        return ["api.v4l2.path", "device.path", "node.name"].map { Self.text($0, in: properties) }.joined()
    }

    private static func text(_ field: String, in structure: UnsafeMutablePointer<GstStructure>?) -> String {
        structure.flatMap { gst_structure_get_string($0, field) }.map { String(cString: $0) } ?? ""
    }
}
