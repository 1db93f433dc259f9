internal import CFobWebKit
import FobGTK

/// Remembers the `Permissions-Policy` header of the documents that a view has loaded.
///
/// WebKit does not say which frame a response is for, so they are told apart by their addresses.
@MainActor final class PolicyHeaders {
    private static let limit = 2000

    /// The newest is last. A response without the header has an empty one.
    private var responses: [(address: Substring, header: String)] = []

    func watch(_ view: WebView) {
        view.widget.on("decide-policy") { emission in
            guard emission.enumeration(at: 2) == WEBKIT_POLICY_DECISION_TYPE_RESPONSE.rawValue else { return }
            self.note(webkit_response_policy_decision_get_response(OpaquePointer(emission.pointer(at: 1))))
        }
        // The host app may keep that signal to itself, and no decision is made for a page that it supplies as text.
        view.onNewDocument { origin in
            guard origin != nil, let resource = webkit_web_view_get_main_resource(view.pointer) else {
                return
            }
            self.note(webkit_web_resource_get_response(resource), replacing: false)
        }
    }

    /// Returns `nil` if the document's response was not seen.
    func header(ofDocumentAt address: String) -> String? {
        // A document such as about:blank comes from no response.
        guard address.hasPrefix("http") else { return "" }
        let address = address.prefix { $0 != "#" }
        return responses.last { $0.address == address }?.header
    }

    private func note(_ response: OpaquePointer?, replacing: Bool = true) {
        guard let response, let uri = webkit_uri_response_get_uri(response) else { return }
        let address = String(cString: uri).prefix { $0 != "#" }
        guard replacing || header(ofDocumentAt: String(address)) == nil else { return }
        let header = webkit_uri_response_get_http_headers(response).flatMap {
            soup_message_headers_get_list($0, "Permissions-Policy").map { String(cString: $0) }
        }
        responses.removeAll { $0.address == address }
        responses.append((address, header ?? ""))
        if responses.count > Self.limit { responses.removeFirst() }
    }
}
