internal import CFobMicroHTTPD
import FobText

/// An HTTP server on 127.0.0.1, for as long as this object lasts. It answers on a thread of its own.
package final class LoopbackServer: @unchecked Sendable {
    package struct Request: Sendable {
        package let method: String
        /// The path, percent-decoded.
        package let path: String
        package let query: [String: String]
        /// The headers, by their names in lowercase.
        package let headers: [String: String]
        package let body: [UInt8]

        /// The query, and the fields of a posted form.
        package var fields: [String: String] { query.merging(FormCoding.decode(body)) { $1 } }
    }

    package struct Response: Sendable {
        package let status: Int
        package var headers: [String: String]
        package let body: String

        package init(_ status: Int, json: JSON? = nil, headers: [String: String] = [:]) {
            self.status = status
            self.body = json?.text ?? ""
            self.headers = headers
            if json != nil { self.headers["Content-Type"] = "application/json" }
        }

        /// Makes a web page. Any text in `html` must already be escaped.
        package init(_ status: Int = 200, title: String, html: String) {
            self.status = status
            headers = [
                "Content-Type": "text/html; charset=utf-8",
                "Content-Security-Policy":
                    "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'",
            ]
            body = """
                <!doctype html><html lang=en><title>\(title.escapedForMarkup)</title>
                <body style="font: 16px sans-serif; max-width: 36em; margin: 3em auto"><h1>\(title.escapedForMarkup)</h1>\(html)
                """
        }
    }

    package private(set) var port: UInt16 = 0
    private let answer: @Sendable (Request) -> Response
    private var daemon: OpaquePointer?
    /// The body that each connection has sent so far. Only the server's thread uses this.
    private var bodies: [OpaquePointer?: [UInt8]] = [:]

    private static let bodyLimit = 1 << 16

    /// - Parameters:
    ///   - port: The port to listen on, or 0 for any free one.
    ///   - tls: A key and its certificate, in PEM.
    package init(
        port: UInt16, tls: (key: String, certificate: String)? = nil,
        answer: @escaping @Sendable (Request) -> Response
    ) throws {
        self.answer = answer
        daemon = fob_httpd_start_on_loopback(
            port, tls?.key, tls?.certificate,
            { data, connection, path, method, _, start, count, _ in
                guard let server = LoopbackServer.at(data), let path, let method, let count else {
                    return .NO
                }
                defer { count.pointee = 0 }
                return server.receive(
                    UnsafeRawBufferPointer(start: start, count: count.pointee), of: connection,
                    method: String(cString: method), path: String(cString: path))
            }, { data, connection, _, _ in LoopbackServer.at(data)?.bodies[connection] = nil },
            Unmanaged.passUnretained(self).toOpaque())
        guard let daemon else {
            throw Failure(
                "Port \(port) is in use.", remedy: LoopbackServerRemedy.freeThePort)
        }
        self.port = fob_httpd_port(daemon)
    }

    deinit { stop() }

    package func stop() { daemon.take().map(MHD_stop_daemon) }

    private static func at(_ data: UnsafeMutableRawPointer?) -> LoopbackServer? {
        data.map { Unmanaged.fromOpaque($0).takeUnretainedValue() }
    }

    /// libmicrohttpd calls this for the headers, then for each part of the body, and then with an empty part to get the response.
    private func receive(
        _ part: UnsafeRawBufferPointer, of connection: OpaquePointer?, method: String, path: String
    ) -> MHD_Result {
        guard let body = bodies[connection], part.isEmpty else {
            bodies[connection, default: []] += part
            let isWithinLimit = bodies[connection, default: []].count <= Self.bodyLimit
            return isWithinLimit ? .YES : .NO
        }
        let headers = Self.values(.HEADER_KIND, of: connection).map { ($0.lowercased(), $1) }
        let response = answer(
            Request(
                method: method, path: path,
                query: Dictionary(Self.values(.GET_ARGUMENT_KIND, of: connection)) { $1 },
                headers: Dictionary(headers) { $1 }, body: body))
        var bytes = Array(response.body.utf8)
        let reply = MHD_create_response_from_buffer(bytes.count, &bytes, .RESPMEM_MUST_COPY)
        defer { MHD_destroy_response(reply) }
        var replyHeaders = response.headers
        replyHeaders["Cache-Control"] = "no-store"
        for (name, value) in replyHeaders { MHD_add_response_header(reply, name, value) }
        return MHD_queue_response(connection, UInt32(response.status), reply)
    }

    private static func values(_ kind: MHD_ValueKind, of connection: OpaquePointer?) -> [(String, String)] {
        var pairs: [(String, String)] = []
        _ = withUnsafeMutablePointer(to: &pairs) { pairs in
            MHD_get_connection_values(
                connection, kind,
                { data, _, name, value in
                    data?.assumingMemoryBound(to: [(String, String)].self).pointee.append(
                        (name.map { String(cString: $0) } ?? "", value.map { String(cString: $0) } ?? ""))
                    return .YES
                }, pairs)
        }
        return pairs
    }
}
