import Dispatch
import FobLinux
import FobText
import Synchronization

/// Has a browser fetch a site's `/.well-known/webauthn`, so that the request goes through the browser's proxy.
package struct RelatedOriginsLookUp: Sendable {
    /// Fetches a URL with no cookies or referrer. The response has the members `status`, `type` and `body`.
    package typealias Fetch =
        @MainActor (_ url: String, _ completion: @escaping @Sendable (JSON) -> Void) -> Void

    private static let timeoutSeconds = 10.0

    private let fetch: Fetch

    package init(_ fetch: @escaping Fetch) { self.fetch = fetch }

    /// Blocks until the browser answers, so it must not run on the main thread.
    func document(of rpID: String, until cancellation: Cancellation) -> [UInt8]? {
        let received = Mutex(JSON.null)
        let done = DispatchSemaphore(value: 0)
        Task { @MainActor in
            fetch("https://\(rpID)/.well-known/webauthn") { response in
                received.withLock { $0 = response }
                done.signal()
            }
        }
        _ = cancellation.during(
            { done.wait(timeout: .now() + Self.timeoutSeconds) }, interrupt: { done.signal() })
        let response = received.withLock { $0 }
        let mediaType = response["type"].string.prefix { $0 != ";" }.trimmed.lowercased()
        guard response["status"].integer == 200, mediaType == "application/json" else { return nil }
        return Array(response["body"].string.utf8)
    }
}
