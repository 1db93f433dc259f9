import CFobGStreamer
import FobImages
import FobLinux
import FobText

/// Frames from GStreamer. It lasts as long as the program does.
final class VideoStream {
    private let pipeline: UnsafeMutablePointer<GstElement>
    private let sink: UnsafeMutablePointer<GstAppSink>?
    private let isFile: Bool

    static let noPicture = Failure(
        "The camera gives no picture. Check that no other app is using it, or scan a screenshot instead.")

    convenience init(_ camera: CameraDevice) throws {
        try self.init(camera.makeSource(), decoding: camera.decoding ?? "decodebin", isFile: false)
    }

    /// - Parameter path: A Video4Linux device, or a video file, which plays over and over.
    convenience init(path: String) throws {
        let isFile = Path(path).status?.isFile ?? false
        let input = gst_element_factory_make(isFile ? "filesrc" : "v4l2src", nil)
        if let input { gst_util_set_object_arg(input.as(), isFile ? "location" : "device", path) }
        try self.init(input, decoding: "decodebin", isFile: isFile)
    }

    private init(_ input: UnsafeMutablePointer<GstElement>?, decoding: String, isFile: Bool) throws {
        self.isFile = isFile
        let description = """
            queue name=start ! \(decoding) ! videoconvert ! videoscale \
            ! video/x-raw,format=RGBA,width=[16,1280],height=[16,1280],pixel-aspect-ratio=1/1 ! appsink name=end max-buffers=1 drop=true sync=\(isFile)
            """
        guard let input,
            let pipeline = gst_parse_launch_full(description, nil, GST_PARSE_FLAG_FATAL_ERRORS, nil)
        else {
            throw Failure(
                "GStreamer lacks plugins. Install gstreamer1.0-plugins-base and gstreamer1.0-plugins-good.")
        }
        self.pipeline = pipeline
        sink = gst_bin_get_by_name(pipeline.as(), "end")?.as()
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
        var width: Int32 = 0
        var height: Int32 = 0
        var map = GstMapInfo()
        let format = gst_caps_get_structure(gst_sample_get_caps(sample), 0)
        let buffer = gst_sample_get_buffer(sample)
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
}

extension UnsafeMutablePointer<GstElement> {
    /// Casts to another type of the same GObject.
    fileprivate func `as`<Other>() -> UnsafeMutablePointer<Other> {
        UnsafeMutableRawPointer(self).assumingMemoryBound(to: Other.self)
    }
}
