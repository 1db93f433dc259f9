import CCurl
import FobSupport

/// One small file over HTTPS, with no cookies and no name for this program.
final class Download {
    private static let sizeLimit = 512 << 10
    private static let seconds = 8

    private var bytes: [UInt8] = []

    /// `nil` if the site answers without the file. Throws if it does not answer.
    static func get(_ address: String) throws -> [UInt8]? {
        guard let curl = curl_easy_init() else { throw Failure("libcurl did not start.") }
        defer { curl_easy_cleanup(curl) }
        _ = fob_curl_set_text(curl, CURLOPT_URL, address)
        for option in [CURLOPT_PROTOCOLS_STR, CURLOPT_REDIR_PROTOCOLS_STR] {
            _ = fob_curl_set_text(curl, option, "https")
        }
        // Some sites refuse a request that has no agent at all.
        _ = fob_curl_set_text(curl, CURLOPT_USERAGENT, "Mozilla/5.0")
        if let authorities = Environment.current["SSL_CERT_FILE"] {
            _ = fob_curl_set_text(curl, CURLOPT_CAINFO, authorities)
        }
        for (option, value) in [
            (CURLOPT_FOLLOWLOCATION, 1), (CURLOPT_MAXREDIRS, 3), (CURLOPT_FAILONERROR, 1),
            (CURLOPT_TIMEOUT, seconds),
        ] {
            _ = fob_curl_set_number(curl, option, value)
        }
        let download = Download()
        _ = fob_curl_set_pointer(curl, CURLOPT_WRITEDATA, Unmanaged.passUnretained(download).toOpaque())
        _ = fob_curl_set_writer(curl, CURLOPT_WRITEFUNCTION) { start, _, count, data in
            guard let download = data.map({ Unmanaged<Download>.fromOpaque($0).takeUnretainedValue() }) else {
                return 0
            }
            download.bytes += UnsafeRawBufferPointer(start: start, count: count)
            return download.bytes.count <= Download.sizeLimit ? count : 0
        }
        switch withExtendedLifetime(download, { curl_easy_perform(curl) }) {
        case CURLE_OK: return download.bytes
        case CURLE_HTTP_RETURNED_ERROR, CURLE_WRITE_ERROR, CURLE_TOO_MANY_REDIRECTS,
            CURLE_UNSUPPORTED_PROTOCOL:
            return nil
        case let code: throw Failure(String(cString: curl_easy_strerror(code)))
        }
    }
}
