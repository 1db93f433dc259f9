import FobAccounts
import FobSession
import FobTestSupport
import FobUnicode
import FobVault
import Testing

struct RankingTests {
    /// The sixty accounts, in the order in which a list shows them.
    static let sample = Result { try Settings().arranged(Records(.sixty()).accounts.active) }

    let accounts: [Account]

    init() throws { accounts = try Self.sample.get() }

    func labels(_ query: String, afterUsing used: [String] = []) -> [String] {
        let recentUse = RecentUse(
            used.reversed().compactMap { label in accounts.first { $0.label == label }?.id })
        return Ranking(Query(query), recentUse: recentUse).matches(among: accounts).map(\.label)
    }

    static let production = "Amazon Web Services (me@example-prod)"
    static let staging = "Amazon Web Services (me@example-staging)"
    static let university =
        "Northern Example University Research Computing Service (firstname.lastname@graduate-school.example.edu)"

    static let firstResults: [(query: String, label: String)] = [
        // The start of the issuer.
        ("pro", "Proton (me@example.org)"), ("wi", "Wise (me@example.com)"),
        ("pay", "PayPal (me@example.com)"), ("gitl", "GitLab (me@work.example)"),
        ("git", "GitHub (me)"), ("st", "Stripe (billing@work.example)"), ("ste", "Steam (me_example)"),
        ("cloud", "Cloudflare (ops@work.example)"), ("wor", "WordPress.com (me@example.com)"),
        ("bitw", "Bitwarden (me@example.com)"), ("ex", "Example Corp VPN (me)"),
        ("1p", "1Password (me@work.example)"), ("dockerhub", "Docker Hub (me)"),
        ("digital ocean", "DigitalOcean (me@example.com)"),
        // A whole issuer beats a longer one.
        ("amazon", "Amazon (me@example.com)"), ("x", "X (@me_example)"),
        ("microsoft", "Microsoft (me@work.example)"), ("google", "Google (me@example.com)"),
        ("amazon w", production), ("google cloud", "Google Cloud Platform (ops@work.example)"),
        // Initials.
        ("aws", production), ("gcp", "Google Cloud Platform (ops@work.example)"), ("gh", "GitHub (me)"),
        ("gl", "GitLab (me@work.example)"), ("psn", "PlayStation Network (me@example.com)"),
        ("jb", "JetBrains (me@example.com)"), ("sg", "Société Générale (me@example.com)"),
        // Other words.
        ("azure", "Microsoft Azure (admin@work.example)"), ("vpn", "Example Corp VPN (me)"),
        ("ocean", "DigitalOcean (me@example.com)"), ("pass", "1Password (me@work.example)"),
        ("uni", university), ("prod", production), ("staging", staging), ("mail", "Google (me@example.com)"),
        // An issuer, and which account there.
        ("aws stag", staging), ("aws root", "Amazon Web Services (root@example-billing)"),
        ("google work", "Google (me@work.example)"), ("work google", "Google (me@work.example)"),
        ("gh work", "GitHub (me-at-work)"), ("GitHub:me", "GitHub (me)"),
        // Tags.
        ("#games", "Discord (me@example.com)"), ("games", "Epic Games (me@example.com)"),
        ("#shopping am", "Amazon (me@example.com)"), ("fin re", "Revolut (me@example.com)"),
        // Case, accents and other scripts.
        ("SOCIETE", "Société Générale (me@example.com)"), ("янд", "Яндекс (me@example.org)"),
        ("市場", "楽天市場 (me@example.com)"),
        // Misspellings.
        ("amzon", "Amazon (me@example.com)"),
        ("gihtub", "GitHub (me)"), ("gogle", "Google (me@example.com)"), ("protn", "Proton (me@example.org)"),
        ("paypall", "PayPal (me@example.com)"), ("dicsord", "Discord (me@example.com)"),
        ("cloudflair", "Cloudflare (ops@work.example)"), ("linkdin", "LinkedIn (me@example.com)"),
        ("microsfot azure", "Microsoft Azure (admin@work.example)"), ("aws stagnig", staging),
        ("яндкес", "Яндекс (me@example.org)"), ("hetzer", "Hetzner (ops@work.example)"),
    ]

    @Test(arguments: firstResults)
    func theFirstResultIsTheOneThatWasMeant(query: String, label: String) {
        #expect(labels(query).first == label)
    }

    @Test(arguments: ["zzz", "yahoo", "github finance", "#nothing", "2password", "gti"])
    func nothingIsFarFetched(query: String) { #expect(labels(query) == []) }

    @Test func aMisspellingCountsOnlyIfNothingMatchesAsTyped() {
        #expect(labels("gith") == ["GitHub (me)", "GitHub (me-at-work)"])
    }

    @Test func aNumberSignSearchesOnlyTheTags() {
        let tagged = accounts.filter { $0.tags.contains("cloud") }.map(\.label)
        #expect(labels("#cloud") == tagged)
    }

    @Test func aSiteFindsItsAccountButNotForAScript() throws {
        var details = try AccountDetails.totp("Google")
        details.sites = [try Site("youtube.com")]
        let accounts = try Records([details]).accounts.active
        #expect(Ranking(Query("youtube")).matches(among: accounts) == accounts)
        #expect(Query("youtube").filter(accounts) == [])
    }

    @Test func anIDFindsItsAccount() { #expect(labels(accounts[20].id.short) == [accounts[20].label]) }

    @Test func aTieGoesToTheMostRecentlyUsed() {
        #expect(labels("aws", afterUsing: [Self.production, Self.staging]).first == Self.staging)
    }

    @Test func useNeverBeatsABetterMatch() {
        #expect(labels("pro", afterUsing: [Self.production]).first == "Proton (me@example.org)")
    }

    @Test func anEmptyQueryKeepsTheOrder() {
        #expect(labels(" ", afterUsing: [Self.staging]) == accounts.map(\.label))
    }

    @Test func aPickerRanksItsLinesAsAListDoes() {
        let lines = accounts.map { SearchableText(line: "\($0.id.short)  \($0.label)") }
        for query in ["pro", "wi", "aws", "gihtub", "amazon"] {
            let first = SearchPattern(query).matches(in: lines).first?.index
            #expect(first.map { accounts[$0].label } == labels(query).first, "\(query)")
        }
    }

    // MARK: Properties

    @Test(arguments: 1...5)
    func whateverAScriptMatchesIsRanked(seed: Int) throws {
        var random = SeededRandom(seed)
        let details = try (0..<30).map { _ in
            try AccountDetails.totp(random.awkwardText(), random.awkwardText(), tags: [random.awkwardText()])
        }
        let accounts = try Records(details).accounts.active
        for _ in 0..<40 {
            let text = random.awkwardText()
            let ranked = Ranking(Query(text)).matches(among: accounts).map(\.id)
            #expect(Set(ranked).isSuperset(of: Query(text).filter(accounts).map(\.id)), "\(text)")
            #expect(Set(ranked).count == ranked.count)
        }
    }

    @Test func eachAccountComesFirstForItsOwnLabel() {
        let candidates = accounts.map(Ranking.Candidate.init)
        for account in accounts {
            let first = Ranking(Query(account.label)).indexes(among: candidates).first
            #expect(first.map { accounts[$0].label.searchFolded } == account.label.searchFolded)
        }
    }

    @Test(arguments: 1...5)
    func oneMistakeInAnIssuerStillFindsItsAccount(seed: Int) {
        var random = SeededRandom(seed)
        let candidates = accounts.map(Ranking.Candidate.init)
        for (index, account) in accounts.enumerated()
        where account.issuer.count >= 6 && account.issuer.allSatisfy(\.isLetter) {
            var letters = Array(account.issuer)
            let place = random.number(0...letters.count - 2)
            switch random.number(0...3) {
            case 0: letters[place] = "q"
            case 1: letters.insert("q", at: place)
            case 2: letters.remove(at: place)
            default: letters.swapAt(place, place + 1)
            }
            let ranked = Ranking(Query(String(letters))).indexes(among: candidates)
            #expect(ranked.contains(index), "\(String(letters))")
        }
    }

    @Test(arguments: 1...5)
    func recentUseChangesOnlyTheOrder(seed: Int) {
        var random = SeededRandom(seed)
        let candidates = accounts.map(Ranking.Candidate.init)
        let recentUse = RecentUse(accounts.map(\.id).shuffled(using: &random))
        for _ in 0..<10 {
            let query = Query(random.pick(Self.firstResults).query)
            let ranked = Ranking(query, recentUse: recentUse).indexes(among: candidates)
            #expect(ranked.sorted() == Ranking(query).indexes(among: candidates).sorted())
        }
    }
}
