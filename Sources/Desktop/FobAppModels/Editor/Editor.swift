import FobAccounts
import FobCodeList
import FobIcons
import FobLinux
import FobLucky
import FobOTP
import FobPrompts
import FobText
import FobVault
import Observation

/// The form for one account: typed by hand, just scanned, or already in the vault.
///
/// It shows a code only of a secret that is stored, since a site that accepts the code then depends on that secret.
@MainActor @Observable package final class Editor {
    package enum Subject: Sendable {
        case typed
        /// From a link that is not stored: one that a web page may have opened, or that is meant for a key alone.
        case found(AccountDetails)
        /// Scanned or pasted, and stored at once.
        case justAdded(Account)
        case saved(Account)
    }

    package struct Preview: Equatable {
        package var code: String?
        package let remark: String
        package var isWrong = false
    }

    package private(set) var subject: Subject
    package var draft: Draft { didSet { if draft.key.count > oldValue.key.count + 1 { readLink() } } }
    package let places: StorageSelection
    private var original: Draft
    private let shell: VaultController
    private let hidesCodes: Bool
    @ObservationIgnored private var isSaving = false
    @ObservationIgnored private var storing: Task<Void, Never>?
    private let didSave: (RecordID?) -> Void

    init(_ subject: Subject, in workspace: Workspace) {
        let shell = workspace.shell
        var draft = Draft()
        switch subject {
        case .typed: break
        case .found(let entry): draft = Draft(entry)
        case .saved(let account), .justAdded(let account):
            draft = Draft(shell.records.entry(of: account))
            (draft.site, draft.isMuted) = (
                shell.records.site(of: account), shell.catalog.choices.isMuted(account)
            )
        }
        (self.subject, self.draft, original, self.shell) = (subject, draft, draft, shell)
        places = StorageSelection(workspace.keys, hasVault: workspace.hasVault)
        hidesCodes = workspace.codes.list.hidesCodes
        didSave = { [weak workspace] in workspace?.show($0) }
    }

    package var isNew: Bool { if case .saved = subject { false } else { true } }

    /// What its main button says.
    package var verb: String { stored == nil ? "Add" : isNew ? "Done" : "Save" }

    package var asksForKey: Bool { if case .typed = subject { true } else { false } }

    /// Notes hold backup codes, so they hide with the secrets.
    package var hidesSecrets: Bool { !shell.isFocused }

    /// The code that the form would make now.
    package var preview: Preview {
        guard !asksForKey || !draft.key.trimmed.isEmpty else {
            return Preview(remark: "Enter the setup key that the site shows")
        }
        do {
            let generator = try draft.generator(replacing: base?.generator)
            guard stored != nil else { return Preview(remark: "The code shows once you have added it") }
            let remark =
                generator.expiry(at: shell.now).map { "\(TimeFormat.span($0 - shell.now)) left" }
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
        await storing?.value
        let goesToKeys = isNew && (!places.chosen.isEmpty || !places.isInVault)
        guard let stored else { return goesToKeys ? await addToKeys() : await addToVault() }
        guard let edited = await edit(stored) else { return }
        guard isNew else {
            didSave(edited.id)
            return shell.messages.say(
                edited.ids.contains(stored.id) ? "Saved" : "Saved. The account as it was is in the trash")
        }
        subject = .justAdded(edited)
        original = draft
        if goesToKeys, await !places.write(edited.entry, in: shell) { return }
        if !places.isInVault, await !moveToTrash(edited) { return }
        didSave(places.isInVault ? edited.id : nil)
        shell.messages.say(
            "Added \(edited.label)" + (places.isInVault ? "" : ". The vault's copy is in the trash"))
    }

    /// Asks before anything is dropped, and returns whether the form may close.
    func discard() async -> Bool {
        await storing?.value
        guard draft != original || isNew && !asksForKey else { return true }
        let added = isNew ? stored : nil
        let question = DialogRequest(
            .destruction("Discard"), isNew ? "Discard This Account?" : "Discard Your Changes?",
            added == nil ? "" : "It goes to the trash. Keep it if you have given the site a code.")
        guard await shell.questions.ask(question) != nil else { return false }
        guard let added else { return true }
        return await moveToTrash(added)
    }

    package func chooseIcon() async {
        guard let path = await shell.chooseFiles("Choose an Icon").first else { return }
        let picture = await shell.reporting("Not an Icon") {
            try await runBlocking { try IconTool.icon(from: path) }
        }
        draft.icon = picture ?? draft.icon
    }

    package func fetchIcon() async {
        await shell.reporting("No Icon") {
            guard let site = Site(issuer: draft.issuer, name: draft.name, stated: draft.site) else {
                throw Failure("Fob cannot tell which site to ask. Fill in Website, such as example.com.")
            }
            let question = DialogRequest(
                .confirmation("Fetch"), "Ask \(site.host) for Its Icon?",
                "The site and your network will see the request.")
            guard await shell.questions.ask(question) != nil else { return }
            guard let picture = try await runBlocking({ try IconTool.fetch(from: site) }).picture else {
                throw Failure(
                    "\(site.host) gave none. Check Website and your connection, or choose a picture.")
            }
            draft.icon = picture
        }
    }

    private var base: AccountDetails? {
        switch subject {
        case .typed: nil
        case .found(let entry): entry
        case .saved(let account), .justAdded(let account): account.entry
        }
    }

    private var stored: Account? {
        switch subject {
        case .typed, .found: nil
        case .saved(let account), .justAdded(let account): account
        }
    }

    /// A link that is pasted in the place of a key fills the form.
    private func readLink() {
        guard asksForKey, let uri = try? OTPAuthURI(parsing: draft.key.trimmed) else { return }
        (subject, original) = (.found(AccountDetails(uri)), Draft(AccountDetails(uri)))
        var filled = original
        (filled.tags, filled.note, filled.site, filled.icon, filled.isFavorite) = (
            draft.tags, draft.note, draft.site, draft.icon, draft.isFavorite
        )
        draft = filled
        guard places.isInVault else { return }
        storing = Task {
            guard let account = await shell.store(AccountDetails(uri))?.newAccount else { return }
            subject = .justAdded(account)
        }
    }

    private func edit(_ account: Account) async -> Account? {
        await shell.change("Not Saved") { [draft, original, now = shell.clock.now] records in
            let edited = try records.edit(account, at: now) {
                try draft.apply(changesFrom: original, to: &$0)
            }
            draft.applyExtras(changesFrom: original, of: edited, to: &records)
            return edited
        }
    }

    private func moveToTrash(_ account: Account) async -> Bool {
        await shell.change("Not Removed") { [now = shell.clock.now] in try $0.trash(account, at: now) } != nil
    }

    private func newEntry() async -> AccountDetails? {
        await shell.reporting("Not Added") { try draft.newEntry(changesFrom: original, onto: base) }
    }

    private func addToKeys() async {
        guard let entry = await newEntry(), await places.write(entry, in: shell) else { return }
        didSave(nil)
        shell.messages.say("Added \(entry.label)")
    }

    private func addToVault() async {
        guard let entry = await newEntry() else { return }
        let stored = await shell.store(entry) { [draft, original] account, records in
            draft.applyExtras(changesFrom: original, of: account, to: &records)
        }
        guard let stored else { return }
        didSave(stored.account.id)
        shell.messages.say(stored.summary)
    }
}

extension Workspace {
    package func edit(_ account: Account) { sheet = .editor(Editor(.saved(account), in: self)) }

    package func addByHand() { sheet = .editor(Editor(.typed, in: self)) }

    /// Stores an account that the user has scanned or pasted, and only then shows it with its code.
    func enrol(_ entry: AccountDetails) async {
        guard let stored = await shell.store(entry) else { return }
        guard let account = stored.newAccount else {
            show(stored.account.id)
            return shell.messages.say(stored.summary)
        }
        sheet = .editor(Editor(.justAdded(account), in: self))
    }

    /// Goes back to the list, with an account selected.
    func show(_ id: RecordID?) {
        (sheet, page) = (nil, nil)
        if id.flatMap(codes.list.place) == nil { (codes.list.filter, codes.list.scope) = ("", .all) }
        id.map { codes.list.select($0) }
    }
}
