import FobGrants
import FobOTP
import FobPrompts
import FobSession
import FobTestSupport
import FobText
import FobVault
import Synchronization
import Testing

struct SiteCodeProviderTests {
    private struct NoKeys: KeyAccountProvider {
        func accountsByKey(passwordsIn records: Records) -> [[UInt8]: [CodeSource]] { [:] }
    }

    private final class Dialogs: Sendable {
        let asked = Mutex<[ConsentRequest]>([])
    }

    let test: TestVault

    init() throws {
        test = try TestVault([.totp("Other"), .totp("Shop").with(sites: ["https://ours.shop.example/login"])])
    }

    /// Asks for a code on a page, and gives the answers in order. Any further question is canceled.
    private func fill(_ host: String, answers: Int...) throws -> (code: String?, asked: [ConsentRequest]) {
        let dialogs = Dialogs()
        let prompter = DialogPrompter { request, _ in
            guard case .consent(let consent) = request.kind else { return nil }
            return dialogs.asked.withLock { asked in
                asked.append(consent)
                return answers.dropFirst(asked.count - 1).first.map { .index($0) }
            }
        }
        let session = Session(store: test.store, passphraseFile: nil, prompter: prompter)
        session.resume(with: test.vault.key)
        let url = try #require(StrictURL("https://\(host)"))
        let domain = host.split(separator: ".").suffix(2).joined(separator: ".")
        let page = try #require(WebPageAddress(url, registrableDomain: domain))
        let code = try SiteCodeProvider(origin: url.origin, page: page, session: session, keys: NoKeys())
            .code(offeringAllAccounts: false)
        return (code, dialogs.asked.withLock(\.self))
    }

    private func sites(_ issuer: String) throws -> [String] {
        try test.vault.records().account(issuer).sites.texts
    }

    @Test func anAccountsSiteIsFilledWithoutAsking() throws {
        let result = try fill("ours.shop.example")
        #expect(try result.code == test.accounts()[1].generator.code(at: test.now))
        #expect(result.asked.isEmpty)
    }

    @Test func aLookAlikeGetsAWarningAndNoLink() throws {
        let result = try fill("ours.sh0p.example", answers: 1)
        #expect(result.code == nil)
        #expect(result.asked.last?.title == "This Is Not the Account's Site")
        #expect(try sites("Shop") == ["https://ours.shop.example/login"])
    }

    @Test func anotherHostOfTheDomainIsSuggestedAndOnlyThatHostIsLinked() throws {
        let result = try fill("login.shop.example", answers: 0)
        #expect(
            result.asked.map { $0.options.map(\.label) } == [
                ["Shop (me), linked to ours.shop.example", "Other (me)"]
            ])
        #expect(try sites("Shop") == ["login.shop.example", "https://ours.shop.example/login"])
    }

    @Test func anAccountWithoutSitesIsLinkedToTheDomain() throws {
        #expect(try fill("login.other.example", answers: 0).code != nil)
        #expect(try sites("Other") == ["other.example"])
    }
}
