import FobLucky
import FobOTP
import FobText
import FobVault

/// An account as the text of a form.
package struct AccountDraft: Equatable, Sendable {
    package var issuer = ""
    package var name = ""
    package var key = ""
    package var pin = ""
    package var kind = Generator.Kind.totp
    package var algorithm = Algorithm.sha1
    package var digits = "6"
    package var period = "30"
    package var counter = "0"
    /// With commas between them.
    package var tags = ""
    package var note = ""
    package var isFavorite = false
    package var site = ""
    package var icon: Secret?
    package var isMuted = false

    init() {}

    /// The secret stays out of it.
    init(_ details: AccountDetails) {
        let generator = details.generator
        (issuer, name, tags) = (details.issuer, details.name, details.tags.joined(separator: ", "))
        (note, isFavorite, icon) = (details.note, details.isFavorite, details.icon)
        (kind, algorithm, digits) = (generator.kind, generator.algorithm, String(generator.digits))
        (period, counter) = (String(generator.period ?? 30), String(generator.counter ?? 0))
    }

    /// - Parameter old: Has the secret, unless that is typed.
    func generator(replacing old: Generator?) throws -> Generator {
        if let old, !old.kind.isStandard { return old }
        var parameters = try GeneratorParameters(
            kind: kind, algorithm: algorithm.rawValue, digits: digits, period: period, counter: counter)
        if old == nil, parameters.suggestsSteam(issuer: issuer.trimmed) { parameters.kind = .steam }
        if kind.needsPIN { parameters.pin = Secret(pin.utf8) }
        return try parameters.generator(secret: old?.secret ?? kind.secret(from: key))
    }

    /// Only what the user changed is written, so an edit made elsewhere meanwhile is kept.
    func apply(changesFrom old: AccountDraft, to details: inout AccountDetails) throws {
        if issuer != old.issuer { details.issuer = issuer.trimmed }
        if name != old.name { details.name = name.trimmed }
        if note != old.note { details.note = note }
        if isFavorite != old.isFavorite { details.isFavorite = isFavorite }
        if tags != old.tags {
            details.tags = Self.tags(in: tags)
        }
        if key.isEmpty,
            (algorithm, digits, period, counter) != (old.algorithm, old.digits, old.period, old.counter)
        {
            var current = self
            if counter == old.counter { current.counter = String(details.generator.counter ?? 0) }
            details.generator = try current.generator(replacing: details.generator)
        }
    }

    /// - Parameter found: The account that a link gave, if its key was not typed.
    func newDetails(changesFrom old: AccountDraft, onto found: AccountDetails?) throws -> AccountDetails {
        var details = try found ?? AccountDetails(issuer: "", name: "", generator: generator(replacing: nil))
        try apply(changesFrom: old, to: &details)
        guard !(details.issuer + details.name).isEmpty else {
            throw Failure("The account needs a name. Fill in Site or Service.")
        }
        return details
    }

    /// What is kept beside an account, rather than in it.
    func applyExtras(changesFrom old: AccountDraft, of account: Account, to records: inout Records) {
        if icon != old.icon { records.setIcon(icon, of: account) }
        if site != old.site { records.setIconSite(site.trimmed, of: account) }
        if isMuted != old.isMuted { records.luckyPreferences.set(account, muted: isMuted) }
    }

    static func tags(in text: String) -> [String] {
        text.split(separator: ",").map { String($0).trimmed }.filter { !$0.isEmpty }
    }
}
