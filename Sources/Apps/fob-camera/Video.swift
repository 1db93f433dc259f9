import CFobGStreamer
import FobSupport

/// Frames from GStreamer. It lasts as long as the program does.
final class Video {
    private let pipeline: UnsafeMutablePointer<GstElement>
    private let sink: UnsafeMutablePointer<GstAppSink>?
    private let isFile: Bool

    private static let noPicture = Failure(
        "The camera gives no picture. Check that no other app is using it, or scan a screenshot instead.")

    /// - Parameter source: A device or a video file, which plays over and over. Otherwise it is the first camera.
    init(source: String?) throws {
        gst_init(nil, nil)
        isFile = source.map { Path($0).status?.isFile == true } ?? false
        guard
            let input = source == nil
                ? Self.firstCamera() : gst_element_factory_make(isFile ? "filesrc" : "v4l2src", nil)
        else {
            throw Failure("No camera was found. Connect one, or scan the screen or a picture instead.")
        }
        if let source { gst_util_set_object_arg(input.as(), isFile ? "location" : "device", source) }
        let rest = """
            queue name=start ! decodebin ! videoconvert ! videoscale \
            ! video/x-raw,format=RGBA,width=[16,1280],height=[16,1280],pixel-aspect-ratio=1/1 ! appsink name=end max-buffers=1 drop=true
            """
        guard let pipeline = gst_parse_launch_full(rest, nil, GST_PARSE_FLAG_FATAL_ERRORS, nil) else {
            throw Failure("GStreamer lacks its base plugins. Install gstreamer1.0-plugins-base.")
        }
        (self.pipeline, sink) = (pipeline, gst_bin_get_by_name(pipeline.as(), "end")?.as())
        gst_bin_add(pipeline.as(), input)
        guard gst_element_link(input, gst_bin_get_by_name(pipeline.as(), "start")) != 0 else {
            throw Self.noPicture
        }
        guard gst_element_set_state(pipeline, GST_STATE_PLAYING) != GST_STATE_CHANGE_FAILURE else {
            throw Self.noPicture
        }
    }

    func nextFrame() throws -> Bitmap {
        var sample = pull()
        if sample == nil, isFile, gst_app_sink_is_eos(sink) != 0 {
            gst_element_seek_simple(pipeline, GST_FORMAT_TIME, GST_SEEK_FLAG_FLUSH, 0)
            sample = pull()
        }
        guard let sample else { throw Self.noPicture }
        defer { gst_sample_unref(sample) }
        var (width, height, map) = (Int32(0), Int32(0), GstMapInfo())
        let (format, buffer) = (
            gst_caps_get_structure(gst_sample_get_caps(sample), 0), gst_sample_get_buffer(sample)
        )
        gst_structure_get_int(format, "width", &width)
        gst_structure_get_int(format, "height", &height)
        guard gst_buffer_map(buffer, &map, GST_MAP_READ) != 0 else { throw Self.noPicture }
        defer { gst_buffer_unmap(buffer, &map) }
        // Rows of four-byte pixels have no padding.
        guard
            let bitmap = Bitmap(
                width: Int(width), height: Int(height),
                pixels: Array(UnsafeBufferPointer(start: map.data, count: Int(map.size))))
        else { throw Self.noPicture }
        return bitmap
    }

    private func pull() -> OpaquePointer? { gst_app_sink_try_pull_sample(sink, 10_000_000_000) }

    /// Through PipeWire or Video4Linux, whichever the system has.
    private static func firstCamera() -> UnsafeMutablePointer<GstElement>? {
        let monitor = gst_device_monitor_new()
        gst_device_monitor_add_filter(monitor, "Video/Source", nil)
        guard let device = gst_device_monitor_get_devices(monitor)?.pointee.data else { return nil }
        return gst_device_create_element(device.assumingMemoryBound(to: GstDevice.self), nil)
    }
}

extension UnsafeMutablePointer<GstElement> {
    fileprivate func `as`<Other>() -> UnsafeMutablePointer<Other> {
        UnsafeMutableRawPointer(self).assumingMemoryBound(to: Other.self)
    }
}
