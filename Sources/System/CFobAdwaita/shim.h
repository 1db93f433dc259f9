#include <adwaita.h>
#include <gdk/x11/gdkx.h>
#include <glib-unix.h>

// How a run loop other than Dispatch's own runs the main queue, and with it the main actor.
extern int _dispatch_get_main_queue_handle_4CF(void);
extern void _dispatch_main_queue_callback_4CF(void *message);
