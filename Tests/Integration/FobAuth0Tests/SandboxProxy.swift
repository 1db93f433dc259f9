import FobAuth0
import FobHTTP
import FobLinux
import FobTestSupport
import FobText
import Synchronization

/// The sandbox behind Tests/Scenarios/Auth0/front.py, and a user with a browser.
final class SandboxProxy: @unchecked Sendable {
    var tenant: Tenant
    private let child: ChildProcess
    /// The login pages that the user was sent to.
    let visits = Mutex<[String]>([])

    init() throws {
        let fob = Path("/proc/self/exe").resolved.parent / "fob"
        let child = try ChildProcess(
            [peersPython, "-B", "\(repository)/Tests/Scenarios/Auth0/front.py", "\(fob)"],
            environment: ["FOB_CORPUS": "\(Corpus.path(""))"])
        try eventually("the sandbox: \(child.errors)") { child.output.hasSuffix("\n") }
        (self.child, tenant) = (child, try Tenant(domain: child.output, clientID: "fob-sandbox"))
    }

    @discardableResult func send(_ url: String, _ body: String? = nil) throws -> HTTPResponse {
        var request = HTTPRequest(url.hasPrefix("/") ? tenant.address + url : url)
        (request.method, request.body, request.timeout) = (
            body == nil ? "GET" : "POST", body.map { Array($0.utf8) }, 60
        )
        return try request.send()
    }

    func fault(_ match: String, _ more: JSON = [:]) throws {
        try send("/front/fault", more.adding(["match": match]).text)
    }

    /// Those since it was last asked.
    func calls() throws -> [String] { try JSON(parsing: send("/front/calls").body).items.map(\.string) }

    func lastCode() throws -> String {
        try JSON(parsing: send("/sandbox/outbox").body).items.last?["code"].string ?? ""
    }

    func logIn(at url: String, refusing: Bool = false) throws {
        visits.withLock { $0.append(url) }
        try send(url)
        if let callback = try send(url, refusing ? "refuse=yes" : "code=\(lastCode())").headers["location"] {
            try send(callback)
        }
    }

    var browser: Login.Route { .browser(port: 0) { try self.logIn(at: $0) } }

    func account() async throws -> MyAccount {
        let account = MyAccount(tenant, tokens: Login(tenant, route: browser))
        try await account.logIn()
        _ = try calls()
        return account
    }
}

/// `nil` if it throws nothing.
func trouble<Value>(isolation: isolated (any Actor)? = #isolation, of work: () async throws -> Value) async
    -> Auth0Error?
{
    do {
        _ = try await work()
        return nil
    } catch { return Auth0Error(error) }
}
