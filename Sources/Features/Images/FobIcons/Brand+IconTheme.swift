import FobLinux

extension Brand {
    /// Brands whose name, in an icon theme, means nothing else. Themes also have "mail", "box" and "mercury", which
    /// are other things than the sites of those names, so an issuer that is not listed is not looked up by name.
    private static let distinctiveNames = Set(
        """
        1password adobe airbnb amazon anydesk atlassian autodesk binance bitbucket bitwarden blizzard cloudflare \
        codeberg coinbase dashlane debian deezer digitalocean discord docker dropbox ebay etsy evernote facebook \
        fastmail figma firefox forgejo gitea github gitlab gmail gog google grafana heroku hetzner humblebundle \
        icloud instagram jetbrains jira kickstarter lastpass linkedin linode mailchimp mastodon mattermost \
        microsoft mozilla namecheap netflix netlify nextcloud nintendo nordvpn notion npm nvidia onedrive openai \
        owncloud patreon paypal pinterest playstation protonmail protonvpn proxmox reddit roblox salesforce shopify \
        skype slack snapchat spotify steam synology tailscale teamviewer telegram tiktok todoist trello tumblr \
        tutanota twitch twitter ubisoft ubuntu vimeo whatsapp wikipedia wordpress xbox yahoo yandex youtube zoho
        """.split(separator: " ").map(String.init))

    /// The icons that a brand's own program installs under another name.
    private static let programIcons = [
        "bitwarden": ["com.bitwarden.desktop"], "discord": ["com.discordapp.Discord"],
        "dropbox": ["com.dropbox.Client"], "firefox": ["org.mozilla.firefox", "firefox-esr"],
        "nextcloud": ["Nextcloud", "com.nextcloud.desktopclient.nextcloud"], "protonmail": ["me.proton.Mail"],
        "signal": ["org.signal.Signal", "signal-desktop"], "slack": ["com.slack.Slack"],
        "spotify": ["com.spotify.Client", "spotify-client"], "steam": ["com.valvesoftware.Steam"],
        "telegram": ["org.telegram.desktop"], "zoom": ["us.zoom.Zoom"],
    ]

    /// The file of the brand's icon in the desktop's icon theme.
    ///
    /// - Parameter find: Returns the file of the icon that has exactly this name.
    package func themeIcon(find: (String) -> Path?) -> Path? {
        let named = keys.flatMap { key in
            (Self.distinctiveNames.contains(key) ? [key, "web-\(key)"] : []) + (Self.programIcons[key] ?? [])
        }
        // A program's ID starts with its maker's domain. The maker's other products have other endings.
        let programIDs = domains.map {
            "\($0.ending).\($0.owner).\($0.owner.prefix(1).uppercased())\($0.owner.dropFirst())"
        }
        // Themes keep the icons of actions, folders and file types in other folders.
        return (named + programIDs).lazy.compactMap(find).first { $0.description.contains("/apps/") }
    }
}
