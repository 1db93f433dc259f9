/// The domains of services that are often imitated, and that nobody hosts for themselves.
///
/// They only decide whether Fob warns or suggests an account. They are never stored as a site, and never fill a code.
enum WellKnownDomains {
    /// The key is the issuer's name in lowercase. `name.*` stands for that name under a country's ending.
    static let byName: [String: [String]] = [
        "adobe": ["adobe.com", "adobelogin.com"],
        "amazon": ["amazon.com", "amazon.*", "amazonaws.com", "awsapps.com", "signin.aws", "amazon.aws"],
        "apple": ["apple.com", "icloud.com"],
        "aws": ["amazon.com", "amazonaws.com", "awsapps.com", "signin.aws"],
        "binance": ["binance.com", "binance.us"],
        "cloudflare": ["cloudflare.com", "cloudflareaccess.com"],
        "coinbase": ["coinbase.com"],
        "discord": ["discord.com", "discordapp.com"],
        "dropbox": ["dropbox.com"],
        "ebay": ["ebay.com", "ebay.*"],
        "facebook": ["facebook.com", "messenger.com", "meta.com"],
        "github": ["github.com"],
        "google": ["google.com", "google.*"],
        "instagram": ["instagram.com"],
        "kraken": ["kraken.com"],
        "linkedin": ["linkedin.com"],
        "microsoft": [
            "microsoft.com", "microsoftonline.com", "microsoftonline.us", "live.com", "office.com",
        ],
        "npm": ["npmjs.com"],
        "paypal": ["paypal.com", "paypal.*"],
        "proton": ["proton.me", "protonmail.com", "protonvpn.com"],
        "pypi": ["pypi.org"],
        "steam": ["steampowered.com", "steamcommunity.com"],
        "stripe": ["stripe.com"],
        "twitter": ["twitter.com", "x.com"],
    ]

    /// Countries' endings that are sold to anyone as slips of `.com`, or that were given away.
    static let misleadingCountries: Set<Substring> = [
        "cc", "cf", "cm", "co", "ga", "gq", "ml", "om", "pw", "tk", "ws",
    ]
}
