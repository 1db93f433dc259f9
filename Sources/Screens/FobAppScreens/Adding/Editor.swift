import FobIcons
import FobLucky
import FobOTP
import FobSession
import FobShell
import FobSupport
import FobVault
import Observation

/// The form for one account: typed by hand, just scanned, or already in the vault.
@MainActor @Observable package final class Editor {
    package enum Subject: Sendable {
        case typed
        case found(Entry)
        case saved(Account)
    }

    package struct Preview: Equatable {
        package var code: String?
        package let remark: String
        package var isWrong = false
    }

    package private(set) var subject: Subject
    package var draft: Draft { didSet { if draft.key.count > oldValue.key.count + 1 { readLink() } } }
    package let places: Places
    private var original: Draft
    private let shell: Shell
    private let hidesCodes: Bool
    @ObservationIgnored private var isSaving = false
    private let didSave: (RecordID?) -> Void

    init(_ subject: Subject, in workspace: Workspace) {
        let shell = workspace.shell
        var draft = Draft()
        switch subject {
        case .typed: break
        case .found(let entry): draft = Draft(entry)
        case .saved(let account):
            draft = Draft(shell.records.entry(of: account))
            (draft.site, draft.isMuted) = (
                shell.records.site(of: account), shell.catalogue.choices.isMuted(account)
            )
        }
        (self.subject, self.draft, original, self.shell) = (subject, draft, draft, shell)
        places = Places(workspace.keys, hasVault: workspace.hasVault)
        hidesCodes = workspace.codes.list.hidesCodes
        didSave = { [weak workspace] in workspace?.show($0) }
    }

    package var isNew: Bool { if case .saved = subject { false } else { true } }

    /// Whether leaving would lose something: what was typed, or an account that was scanned.
    var hasUnsavedWork: Bool { draft != original || isNew && !asksForKey }

    package var asksForKey: Bool { if case .typed = subject { true } else { false } }

    /// Notes hold backup codes, so they hide with the secrets.
    package var hidesSecrets: Bool { !shell.isFocused }

    /// The code that the form would make now.
    package var preview: Preview {
        guard !asksForKey || !draft.key.trimmed.isEmpty else {
            return Preview(remark: "The code shows here once there is a setup key")
        }
        do {
            let generator = try draft.generator(replacing: base?.generator)
            let remark =
                generator.expiry(at: shell.now).map { "\(TimeText.span($0 - shell.now)) left" }
                ?? "Counter-based: click it in the list for each code"
            // An HOTP code is shown only once it has been spent, or it would come twice.
            guard generator.counter == nil, isNew || !hidesCodes else { return Preview(remark: remark) }
            return Preview(code: Code.grouped(try generator.code(at: shell.now)), remark: remark)
        } catch {
            return Preview(remark: Failure(error).description, isWrong: true)
        }
    }

    package func save() async {
        guard !isSaving else { return }
        isSaving = true
        defer { isSaving = false }
        let (draft, original, subject, base, now) = (draft, original, subject, base, shell.clock.now)
        if isNew, !places.chosen.isEmpty || !places.isInVault {
            guard
                let entry = await shell.reporting(
                    "Not Added", { try draft.newEntry(changesFrom: original, onto: base) }),
                await places.write(entry, in: shell)
            else { return }
            didSave(nil)
            return shell.messages.say("Added \(entry.label)")
        }
        let saved = await shell.change(isNew ? "Not Added" : "Not Saved") { records in
            guard case .saved(let account) = subject else {
                return try Self.add(draft, from: original, onto: base, to: &records, at: now)
            }
            let edited = try records.edit(account, at: now) {
                try draft.apply(changesFrom: original, to: &$0)
            }
            draft.applyExtras(changesFrom: original, of: edited, to: &records)
            return (
                edited.id,
                edited.ids.contains(account.id) ? "Saved" : "Saved. The account as it was is in the trash", []
            )
        }
        guard let (id, toast, remarks) = saved else { return }
        didSave(id)
        shell.messages.say(toast)
        remarks.forEach(shell.messages.warn)
    }

    package func chooseIcon() async {
        guard let path = await shell.chooseFiles("Choose an Icon").first else { return }
        let picture = await shell.reporting("Not an Icon") {
            try await inBackground { try IconTool.icon(from: path) }
        }
        draft.icon = picture ?? draft.icon
    }

    package func fetchIcon() async {
        await shell.reporting("No Icon") {
            guard let site = Site(issuer: draft.issuer, name: draft.name, stated: draft.site) else {
                throw Failure("Fob cannot tell which site to ask. Fill in Website, such as example.com.")
            }
            let question = Question(
                .confirmation("Fetch"), "Ask \(site.host) for Its Icon?",
                "The site and your network will see the request.")
            guard await shell.questions.ask(question) != nil else { return }
            guard let picture = try await inBackground({ try IconTool.fetch(from: site) }).picture else {
                throw Failure(
                    "\(site.host) gave none. Check Website and your connection, or choose a picture.")
            }
            draft.icon = picture
        }
    }

    private var base: Entry? {
        switch subject {
        case .typed: nil
        case .found(let entry): entry
        case .saved(let account): account.entry
        }
    }

    /// A link that is pasted in the place of a key fills the form.
    private func readLink() {
        guard asksForKey, let uri = try? OTPAuthURI(parsing: draft.key.trimmed) else { return }
        (subject, original) = (.found(Entry(uri)), Draft(Entry(uri)))
        var filled = original
        (filled.tags, filled.note, filled.site, filled.icon, filled.isFavourite) = (
            draft.tags, draft.note, draft.site, draft.icon, draft.isFavourite
        )
        draft = filled
    }

    private nonisolated static func add(
        _ draft: Draft, from original: Draft, onto base: Entry?, to records: inout Records, at now: UnixTime
    )
        throws -> (RecordID, String, [String])
    {
        let entry = try draft.newEntry(changesFrom: original, onto: base)
        let addition = try records.add([entry], at: now)[0]
        let accounts = records.accounts.active
        guard let account = accounts[id: addition.id] else {
            return (addition.id, "Added", [])
        }
        if case .added = addition { draft.applyExtras(changesFrom: original, of: account, to: &records) }
        return (
            account.id, "\(addition.verb) \(account.label)",
            addition.remarks(on: entry, as: account, among: accounts).map(\.text)
        )
    }
}

extension Workspace {
    package func edit(_ account: Account) { sheet = .editor(Editor(.saved(account), in: self)) }

    package func addByHand() { sheet = .editor(Editor(.typed, in: self)) }

    /// Goes back to the list, with an account selected.
    func show(_ id: RecordID?) {
        (sheet, page) = (nil, nil)
        if id.flatMap(codes.list.place) == nil { (codes.list.filter, codes.list.scope) = ("", .all) }
        id.map { codes.list.select($0) }
    }
}
