import FobOTP
import FobTestSupport
import FobText
import Testing

@testable import FobVault

struct SiteTests {
    @Test(arguments: [
        (" Example.COM. ", "example.com"), ("HTTPS://Example.com:443/", "https://example.com"),
        ("https://example.com/users/sign_in?next=/#top", "https://example.com/users/sign_in"),
        ("https://me:hunter2@example.com:8443/login", "https://example.com:8443/login"),
        ("https://example.com/reset/4f9a1c", "https://example.com"),
        ("https://example.com/login;jsessionid=abc", "https://example.com"),
        ("https://example.com@other.example", "https://other.example"),
        ("https://example.com#@other.example", "https://example.com"),
        ("example.com/login", "example.com/login"),
        ("bastion", "bastion"), ("bastion:2222", "bastion:2222"), ("192.168.1.1", "192.168.1.1"),
        ("::1", "[::1]"),
        ("ssh://me:hunter2@[::1]:2222/srv", "ssh://me@[::1]:2222"),
    ])
    func aSiteIsNormalizedAndKeepsNoCredential(typed: String, stored: String) throws {
        #expect(try Site(typed).description == stored)
        #expect(try Site(stored) == Site(typed))
    }

    @Test(arguments: [
        "", "two words.com", "androidapp://com.example", "javascript:alert(1)", "*.example.com",
        "me@example.com",
        "https://", "example..com", "bücher.example", "1.2.3", "999.1.1.1", "example.com:0",
        "example.com:70000",
        "-oProxyCommand", "https://example.com\\@other.example", "exa\u{1B}mple.com",
        "^https://.*\\.example\\.com$",
    ])
    func whatIsNotASiteIsRefused(text: String) {
        #expect(thrownFailure { try Site(text) }?.code == .invalidSite)
    }

    @Test(arguments: [
        ("example.com", "https://example.com", "example.com", SiteMatch.sameSite),
        ("example.com", "https://login.example.com:8443", "example.com", .sameSite),
        ("http://www.example.com/login", "https://example.com.", "example.com.", .sameSite),
        ("www.example.com", "https://login.example.com", "example.com", .sameSite),
        ("shop.localhost", "http://shop.localhost:18110", "shop.localhost", .sameSite),
        ("ours.example.com", "https://theirs.example.com", "example.com", .sameDomain),
        ("example.com:8443", "https://example.com", "example.com", .sameDomain),
        ("shop.localhost", "http://sh0p.localhost:18110", "sh0p.localhost", .unrelated),
        ("example.com", "https://notexample.com", "notexample.com", .unrelated),
        ("example.com", "https://example.com.other.example", "other.example", .unrelated),
        ("github.io", "https://other.github.io", "other.github.io", .unrelated),
        ("www.github.io", "https://other.github.io", "other.github.io", .unrelated),
        ("localhost", "http://shop.localhost", "shop.localhost", .unrelated),
        ("ssh://example.com", "https://example.com", "example.com", .unrelated),
    ])
    func aSiteCoversItsSubdomainsAndNoOtherOwner(
        site: String, origin: String, domain: String, match: SiteMatch
    ) throws {
        let url = try #require(StrictURL(origin))
        let page = try #require(WebPageAddress(url, registrableDomain: domain))
        #expect(try Site(site).match(page) == match)
    }

    @Test func anSSHServerMustBeNamedExactly() throws {
        #expect(try Site("bastion").isSSHServer(host: "Bastion", user: "me"))
        #expect(try !Site("example.com").isSSHServer(host: "bastion.example.com"))
        #expect(try !Site("ssh://me@bastion").isSSHServer(host: "bastion", user: "root"))
        #expect(try !Site("ssh://bastion:2222").isSSHServer(host: "bastion", port: 22))
    }

    @Test func aBareHostNamesEverySiteOnIt() throws {
        var details = try AccountDetails.totp("A").with(sites: [
            "a.example", "https://a.example/login", "b.a.example",
        ])
        try details.sites.remove(named: Site("a.example"))
        #expect(details.sites.texts == ["b.a.example"])
        #expect(thrownFailure { try details.sites.remove(named: Site("a.example")) } != nil)
    }

    @Test func editsOnTwoComputersAreBothKept() throws {
        var here = try Records([.totp("A").with(sites: ["old.example"])])
        var there = here
        _ = try here.edit(here.account("A"), at: 2) { $0.sites = [try Site("here.example")] }
        _ = try there.edit(there.account("A"), at: 2) { $0.sites.append(try Site("there.example")) }
        #expect(try here.merging(there).account("A").sites.texts == ["here.example", "there.example"])
    }

    @Test func sitesSurviveAChangeOfParameters() throws {
        var records = try Records([.totp("A").with(sites: ["a.example"])])
        let edited = try records.edit(records.account("A"), at: 2) {
            $0.generator = try .totp(secret: $0.generator.secret, digits: 8)
        }
        #expect(edited.sites.texts == ["a.example"])
    }

    @Test func theFirstReleaseSeesOnlyWhatItCanCompareWithAPage() throws {
        let records = try Records([
            .totp("A").with(sites: ["a.example", "login.b.example", "https://c.example"])
        ])
        #expect(try records[.sites, records.account("A").id].members("site:") == ["a.example"])
    }

    @Test func theFirstReleasesWebsiteAndLinksAreSitesButItsGuessIsNot() throws {
        let test = try TestVault([.totp("A")])
        let id = try test.accounts()[0].id
        func sites() throws -> [String] { try test.vault.accountRecords().account("A").sites.texts }
        // The first release writes the file without copying the website to the accounts section.
        func writeAsFirstRelease(_ change: (inout Records) -> Void) throws {
            let snapshot = try test.vault.snapshot()
            var records = snapshot.records
            change(&records)
            try test.store.write(records, with: snapshot.keys)
            test.vault.finishPendingWork()
        }
        try writeAsFirstRelease { records in
            records[.icon, id][text: "site"] = "https://Typed.example/"
            records[.icon, id][text: "sought"] = "guessed.example"
            records[.sites, id][flag: "site:linked.example.co.uk"] = true
        }
        #expect(try sites() == ["linked.example.co.uk", "https://typed.example"])

        try writeAsFirstRelease { $0[.icon, id][text: "site"] = "changed.example" }
        #expect(try sites() == ["changed.example", "linked.example.co.uk"])

        try test.vault.update { $0.setSites([], of: [id]) }
        #expect(try sites() == [])
        #expect(try test.vault.records()[.icon, id][text: "site"] == "")
        #expect(try test.vault.records()[.sites, id].members("site:") == [])

        try writeAsFirstRelease { $0[.icon, id][text: "site"] = "again.example" }
        #expect(try sites() == ["again.example"])
    }
}
