import FobHTTP
import FobLinux

/// The page or program that asks for a ceremony. These facts come from the browser, because a page could lie.
package struct Caller: Sendable {
    package let origin: String
    /// The origin of the top page, if any frame around the caller has another origin than the caller's.
    package var topOrigin: String?
    /// Returns the body of `https://RPID/.well-known/webauthn`, if that has status 200 and the type `application/json`.
    ///
    /// It blocks. A browser supplies its own, so that the request goes through the browser's proxy.
    package var fetchRelatedOrigins: @Sendable (_ rpID: String, Cancellation) -> [UInt8]? = fetchDirectly

    package init(origin: String, topOrigin: String? = nil) {
        self.origin = origin
        self.topOrigin = topOrigin
    }

    private static func fetchDirectly(rpID: String, until cancellation: Cancellation) -> [UInt8]? {
        var request = HTTPRequest("https://\(rpID)/.well-known/webauthn")
        request.followsRedirects = true
        guard let response = try? request.send(until: cancellation), response.status == 200,
            response.mediaType == "application/json"
        else { return nil }
        return response.body
    }
}
