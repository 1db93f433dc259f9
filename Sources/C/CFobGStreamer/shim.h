#include <gst/app/gstappsink.h>
#include <gst/gst.h>
#include <stdbool.h>

// From GStreamer 1.28 a monitor starts in the background, and says on its bus when it has found the first devices.
// Older headers have no name for that message, but it is the only one whose source is the monitor itself.
static inline void fob_await_device_monitor(GstDeviceMonitor *monitor) {
    guint major, minor, micro, nano;
    gst_version(&major, &minor, &micro, &nano);
    if (minor < 28) return;
    GstBus *bus = gst_device_monitor_get_bus(monitor);
    bool is_started = false;
    for (GstMessage *message; !is_started && (message = gst_bus_timed_pop(bus, 5 * GST_SECOND));) {
        is_started = GST_MESSAGE_SRC(message) == GST_OBJECT(monitor);
        gst_message_unref(message);
    }
    gst_object_unref(bus);
}
