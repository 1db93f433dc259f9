#include <curl/curl.h>

// Swift cannot call a variadic C function.
#define FOB_CURL_OPTION(name, Type) \
    static inline CURLcode name(CURL *curl, CURLoption option, Type value) { return curl_easy_setopt(curl, option, value); }

FOB_CURL_OPTION(fob_curl_set_number, long)
FOB_CURL_OPTION(fob_curl_set_text, const char *)
FOB_CURL_OPTION(fob_curl_set_pointer, void *)
FOB_CURL_OPTION(fob_curl_set_writer, curl_write_callback)
FOB_CURL_OPTION(fob_curl_set_watcher, curl_xferinfo_callback)

static inline long fob_curl_number(CURL *curl, CURLINFO info) {
    long number = 0;
    curl_easy_getinfo(curl, info, &number);
    return number;
}
