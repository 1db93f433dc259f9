#include <arpa/inet.h>
#include <microhttpd.h>

// Swift cannot call a variadic C function. Without a key, the server speaks plain HTTP.
static inline struct MHD_Daemon *fob_httpd_start_on_loopback(
    uint16_t port, const char *key, const char *certificate, MHD_AccessHandlerCallback handle,
    MHD_RequestCompletedCallback finish, void *data
) {
    struct sockaddr_in address = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
    return MHD_start_daemon(
        MHD_USE_AUTO_INTERNAL_THREAD | (key ? MHD_USE_TLS : 0), port, NULL, NULL, handle, data,
        MHD_OPTION_SOCK_ADDR, &address, MHD_OPTION_NOTIFY_COMPLETED, finish, data, MHD_OPTION_CONNECTION_TIMEOUT, 30u,
        key ? MHD_OPTION_HTTPS_MEM_KEY : MHD_OPTION_END, key, MHD_OPTION_HTTPS_MEM_CERT, certificate, MHD_OPTION_END);
}

static inline uint16_t fob_httpd_port(struct MHD_Daemon *daemon) {
    return MHD_get_daemon_info(daemon, MHD_DAEMON_INFO_BIND_PORT)->port;
}
