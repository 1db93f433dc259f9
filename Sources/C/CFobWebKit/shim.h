#include <webkit/webkit.h>

// Swift cannot call a variadic C function.
static inline gpointer fob_web_view_new(WebKitNetworkSession *session) {
    return g_object_new(WEBKIT_TYPE_WEB_VIEW, "network-session", session, NULL);
}
