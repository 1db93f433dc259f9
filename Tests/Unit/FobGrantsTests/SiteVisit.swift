import FobGrants
import FobPrompts
import FobSession
import FobTestSupport
import FobText
import FobVault
import Synchronization
import Testing

/// A user on a web page, who gives the answers in order and cancels any further question.
final class SiteVisit: Sendable {
    private struct NoKeys: KeyAccountProvider {
        func accountsByKey(passwordsIn records: Records) -> [[UInt8]: [CodeSource]] { [:] }
    }

    private let test: TestVault
    private let destination: CodeDestination
    private let answers: [Int]
    private let questions = Mutex<[ConsentRequest]>([])

    init(_ host: String, in test: TestVault, hasField: Bool = true, answers: [Int]) throws {
        self.test = test
        self.answers = answers
        destination = CodeDestination(origin: "https://\(host)", page: try .at(host), hasField: hasField)
    }

    var asked: [ConsentRequest] { questions.withLock(\.self) }

    func code() throws -> String? {
        try SiteCodeProvider(for: destination, session: makeSession(), keys: NoKeys())
            .code(offeringAllAccounts: false)
    }

    func add(_ offer: PageOffer) throws -> String? {
        try SiteAccountAdder(for: destination, session: makeSession()).add(from: offer)
    }

    private func makeSession() -> Session {
        let prompter = DialogPrompter { [self] request, _ in
            guard case .consent(let consent) = request.kind else { return nil }
            return questions.withLock { asked in
                asked.append(consent)
                return answers.dropFirst(asked.count - 1).first.map { .index($0) }
            }
        }
        let session = Session(store: test.store, passphraseFile: nil, prompter: prompter)
        session.resume(with: test.vault.key)
        return session
    }
}

extension WebPageAddress {
    static func at(_ host: String) throws -> WebPageAddress {
        let hasLongSuffix = [".co.uk", ".pages.dev", ".duckdns.org"].contains { host.hasSuffix($0) }
        let domain = host.split(separator: ".").suffix(hasLongSuffix ? 3 : 2).joined(separator: ".")
        let url = try #require(StrictURL("https://\(host)"))
        return try #require(WebPageAddress(url, registrableDomain: domain))
    }
}
