import FobAuth0
import FobHTTP
import FobLinux
import FobTestSupport
import FobText
import Synchronization
import Testing

/// The sandbox behind Tests/Scenarios/Auth0/proxy.py, and a user with a browser.
///
/// With the corpus, the proxy also checks all traffic against Auth0's OpenAPI document.
final class SandboxProxy: @unchecked Sendable {
    let tenant: Tenant
    private let process: ChildProcess
    private let visits = Mutex<[String]>([])

    init() throws {
        let process = try ChildProcess(
            [
                Corpus.isPresent ? peersPython : "/usr/bin/python3", "-B",
                "\(repository)/Tests/Scenarios/Auth0/proxy.py", fobProgram,
            ], environment: Corpus.folder.map { ["FOB_CORPUS": $0.description] } ?? [:])
        try eventually("the sandbox: \(process.errors)") { process.output.hasSuffix("\n") }
        self.process = process
        self.tenant = try Tenant(domain: process.output, clientID: "fob-sandbox")
    }

    /// Sends a GET request, or a POST request if there is a body.
    @discardableResult func send(_ url: String, _ body: String? = nil) throws -> HTTPResponse {
        var request = HTTPRequest(url.hasPrefix("/") ? tenant.address + url : url)
        request.method = body == nil ? "GET" : "POST"
        request.body = body.map { Array($0.utf8) }
        request.timeout = 60
        return try request.send()
    }

    /// Presses one of the buttons on the sandbox's home page.
    func control(_ name: String) throws { try send("/sandbox/\(name)", "") }

    /// Replaces the response to the next request that matches a pattern. See proxy.py for the fields.
    func addFault(_ pattern: String, _ fault: JSON = [:]) throws {
        try send("/proxy/fault", fault.adding(["match": pattern]).text)
    }

    /// The requests since this was last called.
    @discardableResult func takeRequests() throws -> [String] {
        try JSON(parsing: send("/proxy/requests").body).items.map(\.string)
    }

    func lastSentCode() throws -> String {
        try JSON(parsing: send("/sandbox/outbox").body).items.last?["code"].string ?? ""
    }

    func isBrowserLoggedIn() throws -> Bool {
        try String(decoding: send("/").body, as: UTF8.self).contains("A browser is logged in.")
    }

    /// The value of a parameter in each URL that the browser was sent to.
    func visitedParameter(_ name: String) -> [String?] {
        visits.withLock { $0 }.map { StrictURL($0)?.parameters.first { $0.name == name }?.value }
    }

    var visitedPaths: [String] { visits.withLock { $0 }.compactMap { StrictURL($0)?.path } }

    /// Opens a page as the user would, and logs in there if it asks them to.
    func visit(_ url: String, canceling: Bool = false) throws {
        visits.withLock { $0.append(url) }
        try send(url)
        guard !url.contains("logout") else { return }
        let form = try canceling ? "refuse=yes" : "code=\(lastSentCode())"
        if let callback = try send(url, form).headers["location"] { try send(callback) }
    }

    var browser: Login.Route { .browser(port: 0) { try self.visit($0) } }

    /// An account whose user has just logged in.
    func loggedInAccount(_ login: Login? = nil) async throws -> MyAccount {
        let account = MyAccount(tenant, tokens: login ?? Login(tenant, route: browser))
        try await account.logIn()
        try takeRequests()
        return account
    }
}

/// The error that `work` must throw.
func thrownError<Value>(
    isolation: isolated (any Actor)? = #isolation, sourceLocation: SourceLocation = #_sourceLocation,
    by work: () async throws -> Value
) async throws -> Auth0Error {
    var thrown: (any Error)?
    do { _ = try await work() } catch { thrown = error }
    return try #require(thrown as? Auth0Error, sourceLocation: sourceLocation)
}

let mfaRequiredFault: JSON = ["status": 403, "body": #"{"error": "mfa_required"}"#]
