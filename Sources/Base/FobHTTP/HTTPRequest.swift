internal import CFobCurl
import FobLinux
import FobText

/// One exchange over HTTPS, or plain HTTP on loopback, with no cookies and no referrer.
package struct HTTPRequest: Sendable {
    /// Why no complete response came.
    package enum TransportError: Error, Equatable, CustomStringConvertible {
        /// The response is too large, or redirects too often or away from HTTPS.
        case unacceptable
        /// Nothing was sent.
        case unreachable(String)
        /// The request was sent, so the server may have acted on it.
        case interrupted(String)

        package var description: String {
            switch self {
            case .unacceptable: "The response is too large, or its redirect cannot be followed"
            case .unreachable(let cause), .interrupted(let cause): cause
            }
        }
    }

    package var method = "GET"
    package let url: String
    package var headers: [String: String] = [:]
    package var body: [UInt8]?
    /// Set this only for a request that carries nothing secret.
    package var followsRedirects = false
    package var sizeLimit = 512 << 10
    /// The time limit for the whole exchange, in seconds.
    package var timeout = 8
    /// A file of certificate authorities to trust instead of the system's.
    package var certificateAuthoritiesFile = Environment.current["SSL_CERT_FILE"]

    package init(_ url: String) { self.url = url }

    package func send(until cancellation: Cancellation = Cancellation()) throws(TransportError)
        -> HTTPResponse
    {
        guard let parts = StrictURL(url), let curl = curl_easy_init() else {
            throw .unreachable("The address is not valid")
        }
        defer { curl_easy_cleanup(curl) }
        // A line break in a header would let its value add headers of its own.
        let headersArePrintableASCII = headers.allSatisfy { name, value in
            (name + value).utf8.allSatisfy { $0 >= 0x20 && $0 < 0x7F }
        }
        guard headersArePrintableASCII else { throw .unreachable("A header is not plain text") }
        let headerList = makeHeaderList()
        defer { curl_slist_free_all(headerList) }
        _ = fob_curl_set_pointer(curl, CURLOPT_HTTPHEADER, headerList)
        setOptions(of: curl, isLoopback: parts.isLoopback)

        let download = Download(into: curl, limit: sizeLimit, cancellation: cancellation)
        switch withExtendedLifetime(download, { curl_easy_perform(curl) }) {
        case CURLE_OK: return HTTPResponse(of: curl, body: download.bytes)
        case CURLE_WRITE_ERROR, CURLE_TOO_MANY_REDIRECTS, CURLE_UNSUPPORTED_PROTOCOL: throw .unacceptable
        case let code:
            let cause = String(cString: curl_easy_strerror(code))
            let wasSent = fob_curl_number(curl, CURLINFO_REQUEST_SIZE) != 0
            throw wasSent ? .interrupted(cause) : .unreachable(cause)
        }
    }

    /// The headers as a list that the caller must free.
    private func makeHeaderList() -> UnsafeMutablePointer<curl_slist>? {
        // Some sites refuse a request without a user agent. An empty "Expect" keeps curl from sending that header.
        let defaults = ["User-Agent": "Mozilla/5.0", "Expect": ""]
        var list: UnsafeMutablePointer<curl_slist>?
        for (name, value) in headers.merging(defaults, uniquingKeysWith: { own, _ in own }) {
            list = curl_slist_append(list, "\(name): \(value)")
        }
        return list
    }

    private func setOptions(of curl: UnsafeMutableRawPointer, isLoopback: Bool) {
        _ = fob_curl_set_text(curl, CURLOPT_URL, url)
        _ = fob_curl_set_text(curl, CURLOPT_CUSTOMREQUEST, method)
        _ = fob_curl_set_text(curl, CURLOPT_PROTOCOLS_STR, isLoopback ? "http,https" : "https")
        _ = fob_curl_set_text(curl, CURLOPT_REDIR_PROTOCOLS_STR, "https")
        if isLoopback { _ = fob_curl_set_text(curl, CURLOPT_NOPROXY, "*") }
        if let certificateAuthoritiesFile {
            _ = fob_curl_set_text(curl, CURLOPT_CAINFO, certificateAuthoritiesFile)
        }
        _ = fob_curl_set_number(curl, CURLOPT_FOLLOWLOCATION, followsRedirects ? 1 : 0)
        _ = fob_curl_set_number(curl, CURLOPT_MAXREDIRS, 3)
        _ = fob_curl_set_number(curl, CURLOPT_TIMEOUT, timeout)
        _ = fob_curl_set_number(curl, CURLOPT_NOSIGNAL, 1)
        // The progress callback is what notices a cancellation.
        _ = fob_curl_set_number(curl, CURLOPT_NOPROGRESS, 0)
        if let body {
            // The extra byte gives even an empty body an address to copy from.
            var terminated = body + [0]
            _ = fob_curl_set_number(curl, CURLOPT_POSTFIELDSIZE, body.count)
            _ = fob_curl_set_pointer(curl, CURLOPT_COPYPOSTFIELDS, &terminated)
        }
    }
}

package struct HTTPResponse: Sendable {
    package let status: Int
    /// The headers, by their names in lowercase. The values of a repeated header are joined with commas.
    package let headers: [String: String]
    package let body: [UInt8]

    /// The content type without its parameters, such as `application/json`.
    package var mediaType: String {
        (headers["content-type"] ?? "").prefix { $0 != ";" }.trimmed.lowercased()
    }

    fileprivate init(of curl: UnsafeMutableRawPointer, body: [UInt8]) {
        var headers: [String: String] = [:]
        var previous: UnsafeMutablePointer<curl_header>?
        while let header = curl_easy_nextheader(curl, UInt32(CURLH_HEADER), -1, previous) {
            let name = String(cString: header.pointee.name).lowercased()
            let value = String(cString: header.pointee.value)
            headers[name] = headers[name].map { "\($0), \(value)" } ?? value
            previous = header
        }
        self.status = fob_curl_number(curl, CURLINFO_RESPONSE_CODE)
        self.headers = headers
        self.body = body
    }
}

/// Collects a response's body from curl's callbacks, and stops the transfer at the size limit or a cancellation.
private final class Download {
    private(set) var bytes: [UInt8] = []
    private let limit: Int
    private let cancellation: Cancellation

    init(into curl: UnsafeMutableRawPointer, limit: Int, cancellation: Cancellation) {
        self.limit = limit
        self.cancellation = cancellation
        for option in [CURLOPT_WRITEDATA, CURLOPT_XFERINFODATA] {
            _ = fob_curl_set_pointer(curl, option, Unmanaged.passUnretained(self).toOpaque())
        }
        _ = fob_curl_set_writer(curl, CURLOPT_WRITEFUNCTION) { start, _, count, data in
            guard let download = Download.at(data) else { return 0 }
            download.bytes += UnsafeRawBufferPointer(start: start, count: count)
            return download.bytes.count <= download.limit ? count : 0
        }
        _ = fob_curl_set_watcher(curl, CURLOPT_XFERINFOFUNCTION) { data, _, _, _, _ in
            let shouldAbort = Download.at(data)?.cancellation.isCancelled ?? false
            return shouldAbort ? 1 : 0
        }
    }

    private static func at(_ data: UnsafeMutableRawPointer?) -> Download? {
        data.map { Unmanaged.fromOpaque($0).takeUnretainedValue() }
    }
}
