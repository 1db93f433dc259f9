internal import CFobCurl
import FobLinux
import FobText

/// One exchange over HTTPS, or plain HTTP on loopback, with no cookies and no referrer.
package struct HTTPRequest: Sendable {
    /// Why no whole answer came.
    package enum TransportError: Error, Equatable, CustomStringConvertible {
        /// It is too large, or redirects too often or away from HTTPS.
        case unacceptable
        /// Nothing was sent.
        case unreachable(String)
        /// The server may have acted on it.
        case interrupted(String)

        package var description: String {
            switch self {
            case .unacceptable: "The answer is too large, or leads elsewhere"
            case .unreachable(let cause), .interrupted(let cause): cause
            }
        }
    }

    package var method = "GET"
    package let url: String
    package var headers: [String: String] = [:]
    package var body: [UInt8]?
    /// Only for requests that carry nothing secret.
    package var followsRedirects = false
    package var sizeLimit = 512 << 10
    package var timeout = 8
    /// A file of certificate authorities, in the place of the system's.
    package var certificateAuthoritiesFile = Environment.current["SSL_CERT_FILE"]

    package init(_ url: String) { self.url = url }

    package func send(until cancellation: Cancellation = Cancellation()) throws(TransportError)
        -> HTTPResponse
    {
        guard let parts = StrictURL(url), let curl = curl_easy_init() else {
            throw .unreachable("The address is not valid")
        }
        defer { curl_easy_cleanup(curl) }
        guard headers.allSatisfy({ ($0 + $1).utf8.allSatisfy { $0 >= 0x20 && $0 < 0x7F } }) else {
            throw .unreachable("A header is not plain text")
        }
        // Some sites refuse a request that has no agent at all.
        let lines = headers.merging(["User-Agent": "Mozilla/5.0", "Expect": ""]) { own, _ in own }.reduce(nil)
        { curl_slist_append($0, "\($1.key): \($1.value)") }
        defer { curl_slist_free_all(lines) }
        let texts = [
            (CURLOPT_URL, url), (CURLOPT_CUSTOMREQUEST, method), (CURLOPT_CAINFO, certificateAuthoritiesFile),
            (CURLOPT_PROTOCOLS_STR, parts.isLoopback ? "http,https" : "https"),
            (CURLOPT_REDIR_PROTOCOLS_STR, "https"),
            (CURLOPT_NOPROXY, parts.isLoopback ? "*" : nil),
        ]
        for case (let option, let text?) in texts { _ = fob_curl_set_text(curl, option, text) }
        let numbers = [
            (CURLOPT_FOLLOWLOCATION, followsRedirects ? 1 : 0), (CURLOPT_MAXREDIRS, 3),
            (CURLOPT_TIMEOUT, timeout), (CURLOPT_NOSIGNAL, 1), (CURLOPT_NOPROGRESS, 0),
        ]
        for (option, number) in numbers { _ = fob_curl_set_number(curl, option, number) }
        _ = fob_curl_set_pointer(curl, CURLOPT_HTTPHEADER, lines)
        if var body = body.map({ $0 + [0] }) {
            _ = fob_curl_set_number(curl, CURLOPT_POSTFIELDSIZE, body.count - 1)
            _ = fob_curl_set_pointer(curl, CURLOPT_COPYPOSTFIELDS, &body)
        }
        let download = Download(into: curl, limit: sizeLimit, cancellation: cancellation)
        switch withExtendedLifetime(download, { curl_easy_perform(curl) }) {
        case CURLE_OK: return HTTPResponse(of: curl, body: download.bytes)
        case CURLE_WRITE_ERROR, CURLE_TOO_MANY_REDIRECTS, CURLE_UNSUPPORTED_PROTOCOL: throw .unacceptable
        case let code:
            let cause = String(cString: curl_easy_strerror(code))
            throw fob_curl_number(curl, CURLINFO_REQUEST_SIZE) == 0
                ? .unreachable(cause) : .interrupted(cause)
        }
    }
}

package struct HTTPResponse: Sendable {
    package let status: Int
    /// By their names in lower case. The values of a repeated header are joined with commas.
    package let headers: [String: String]
    package let body: [UInt8]

    /// `application/json`, without its parameters.
    package var mediaType: String {
        (headers["content-type"] ?? "").prefix { $0 != ";" }.trimmed.lowercased()
    }

    fileprivate init(of curl: UnsafeMutableRawPointer, body: [UInt8]) {
        let all = sequence(state: nil) { (last: inout UnsafeMutablePointer<curl_header>?) in
            last = curl_easy_nextheader(curl, UInt32(CURLH_HEADER), -1, last)
            return last.map {
                (String(cString: $0.pointee.name).lowercased(), String(cString: $0.pointee.value))
            }
        }
        (status, headers, self.body) = (
            fob_curl_number(curl, CURLINFO_RESPONSE_CODE), Dictionary(all) { "\($0), \($1)" }, body
        )
    }
}

private final class Download {
    private(set) var bytes: [UInt8] = []
    private let limit: Int
    private let cancellation: Cancellation

    init(into curl: UnsafeMutableRawPointer, limit: Int, cancellation: Cancellation) {
        (self.limit, self.cancellation) = (limit, cancellation)
        for option in [CURLOPT_WRITEDATA, CURLOPT_XFERINFODATA] {
            _ = fob_curl_set_pointer(curl, option, Unmanaged.passUnretained(self).toOpaque())
        }
        _ = fob_curl_set_writer(curl, CURLOPT_WRITEFUNCTION) { start, _, count, data in
            guard let download = Download.at(data) else { return 0 }
            download.bytes += UnsafeRawBufferPointer(start: start, count: count)
            return download.bytes.count <= download.limit ? count : 0
        }
        _ = fob_curl_set_watcher(curl, CURLOPT_XFERINFOFUNCTION) { data, _, _, _, _ in
            Download.at(data)?.cancellation.isCancelled == true ? 1 : 0
        }
    }

    private static func at(_ data: UnsafeMutableRawPointer?) -> Download? {
        data.map { Unmanaged.fromOpaque($0).takeUnretainedValue() }
    }
}
