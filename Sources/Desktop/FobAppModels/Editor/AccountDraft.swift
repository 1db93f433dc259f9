import FobLucky
import FobOTP
import FobText
import FobVault

/// The values of the account form's fields.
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
    package var tags = TagInput()
    package var note = ""
    package var isFavorite = false
    package var sites: [Site] = []
    /// A site that is not in `sites` yet.
    package var typedSite = ""
    package var icon: Secret?
    package var isMuted = false

    init() {}

    /// Fills in every field but the setup key, so that a stored secret never reaches the form.
    init(_ details: AccountDetails) {
        let generator = details.generator
        issuer = details.issuer
        name = details.name
        tags = TagInput(details.tags)
        sites = details.sites
        note = details.note
        isFavorite = details.isFavorite
        icon = details.icon
        kind = generator.kind
        algorithm = generator.algorithm
        digits = String(generator.digits)
        period = String(generator.period ?? 30)
        counter = String(generator.counter ?? 0)
    }

    /// - Parameter old: The generator whose secret is reused, or `nil` to use the typed setup key.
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
        details.tags.apply(changeFrom: old.tags.chosen, to: tags.chosen)
        details.sites.apply(changeFrom: old.sites, to: sites)
        let parametersChanged =
            algorithm != old.algorithm || digits != old.digits || period != old.period
            || counter != old.counter
        if key.isEmpty, parametersChanged {
            // The stored counter may have advanced while the form was open, and must not go back.
            var current = self
            if counter == old.counter { current.counter = String(details.generator.counter ?? 0) }
            details.generator = try current.generator(replacing: details.generator)
        }
    }

    /// - Parameter found: The account from a link, or `nil` if the setup key was typed.
    func newDetails(changesFrom old: AccountDraft, onto found: AccountDetails?) throws -> AccountDetails {
        var details = try found ?? AccountDetails(issuer: "", name: "", generator: generator(replacing: nil))
        try apply(changesFrom: old, to: &details)
        guard !(details.issuer + details.name).isEmpty else {
            throw Failure("The account needs a name. Fill in Site or Service.")
        }
        return details
    }

    /// Writes the fields that are stored in records of their own: the icon and muting.
    func applyExtras(changesFrom old: AccountDraft, of account: Account, to records: inout Records) {
        if icon != old.icon { records.setIcon(icon, of: account) }
        if isMuted != old.isMuted { records.luckyPreferences.set(account, muted: isMuted) }
    }
}

extension Array where Element: Equatable {
    /// Removes what the user removed, and adds what they added.
    fileprivate mutating func apply(changeFrom old: [Element], to new: [Element]) {
        removeAll { old.contains($0) && !new.contains($0) }
        self += new.filter { !old.contains($0) && !contains($0) }
    }
}
