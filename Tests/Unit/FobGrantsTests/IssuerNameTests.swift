import FobGrants
import FobVault
import Testing

struct IssuerNameTests {
    @Test(arguments: [
        ("PayPal", "www.paypal.com"), ("PayPal", "paypal.co.uk"), ("PayPal", "paypal.localhost"),
        ("Google (work)", "accounts.google.com"), ("Microsoft", "login.microsoftonline.com"),
        ("Amazon Web Services", "signin.aws.amazon.com"), ("Steam", "store.steampowered.com"),
        ("Example Shop", "example-shop.de"), ("gitlab.com", "gitlab.com"),
        ("git.example.org", "sso.example.org"),
        ("Amazon.com", "amazon.de"), ("Bücher", "xn--bcher-kva.de"), ("Bücher", "bucher.de"),
        ("Яндекс", "xn--d1acpjx3f.xn--p1ai"), ("1Password", "my.1password.com"),
    ])
    func theIssuersOwnDomain(issuer: String, host: String) throws {
        #expect(try IssuerName(issuer).verdict(on: .at(host)) == .own)
    }

    @Test(arguments: [
        ("PayPal", "paypa1.com"), ("PayPal", "paypal.com.evil.org"), ("PayPal", "paypal.evil.org"),
        ("PayPal", "xn--pypal-4ve.com"), ("PayPal", "paypal.xyz"), ("PayPal", "paypal.co"),
        ("PayPal", "paypal.pages.dev"), ("PayPal", "papyal.com"), ("Apple", "xn--80ak6aa92e.com"),
        ("GitHub", "github-login.com"), ("GitHub", "git-hub.com"), ("GitHub", "xn--gthub-zsa.com"),
        ("Microsoft", "rnicrosoft.com"), ("Hetzner", "hetzner-login.com"), ("Hetzner", "hetznner.com"),
        ("Hetzner", "securehetzner.net"), ("Hetzner", "hetzner.com.evil.org"), ("Hetzner", "hetzner-com.net"),
        ("GitLab", "g1tlab.evil.org"), ("Shop", "sh0p.localhost"), ("example.org", "example.net"),
    ])
    func anImitation(issuer: String, host: String) throws {
        #expect(try IssuerName(issuer).verdict(on: .at(host)) == .imitation)
    }

    @Test(arguments: [
        ("GitLab", "gitlab.gnome.org"), ("GitLab", "github.com"), ("Nextcloud", "cloud.smith.de"),
        ("Nextcloud", "my-nextcloud.org"), ("Nextcloud", "nextcloud.duckdns.org"), ("Gitea", "gitee.com"),
        ("Keycloak", "keycloak-login.corp.example"), ("Home Assistant", "192.168.1.4"),
        ("Microsoft", "skype.com"),
        ("AWS", "laws.org"), ("", "example.org"), ("Shop", "xn--99999999999999999999.com"),
        ("Shop", "xn--.com"),
    ])
    func anUnrelatedDomain(issuer: String, host: String) throws {
        #expect(try IssuerName(issuer).verdict(on: .at(host)) == .unrelated)
    }
}
