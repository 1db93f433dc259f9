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
@MainActor @Observable package final class EditorModel {
    package enum Subject: Sendable {
        case manual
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
    package var draft: AccountDraft { didSet { if draft.key.count > oldValue.key.count + 1 { readLink() } } }
    package let storage: StorageSelection
    private var original: AccountDraft
    private let shell: VaultController
    private let hidesCodes: Bool
    @ObservationIgnored private var isSaving = false
    @ObservationIgnored private var storing: Task<Void, Never>?
    private let didSave: (RecordID?) -> Void

    init(_ subject: Subject, in workspace: WorkspaceModel) {
        let shell = workspace.controller
        var draft = AccountDraft()
        switch subject {
        case .manual: break
        case .found(let entry): draft = AccountDraft(entry)
        case .saved(let account), .justAdded(let account):
            draft = AccountDraft(shell.records.detailsWithIcon(of: account))
            (draft.site, draft.isMuted) = (
                shell.records.iconSite(of: account), shell.accountIndex.luckyPreferences.isMuted(account)
            )
        }
        (self.subject, self.draft, original, self.shell) = (subject, draft, draft, shell)
        storage = StorageSelection(workspace.securityKeys, hasVault: workspace.hasVault)
        hidesCodes = workspace.codes.list.hidesCodes
        didSave = { [weak workspace] in workspace?.show($0) }
    }

    package var isNew: Bool { if case .saved = subject { false } else { true } }

    /// What its main button says.
    package var verb: String { stored == nil ? "Add" : isNew ? "Done" : "Save" }

    package var asksForKey: Bool { if case .manual = subject { true } else { false } }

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
                generator.expiry(at: shell.now).map { "\(TimeFormat.duration($0 - shell.now)) left" }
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
        let goesToKeys = isNew && (!storage.selectedKeys.isEmpty || !storage.isInVault)
        guard let stored else { return goesToKeys ? await addToKeys() : await addToVault() }
        guard let edited = await edit(stored) else { return }
        guard isNew else {
            didSave(edited.id)
            return shell.toasts.show(
                edited.ids.contains(stored.id) ? "Saved" : "Saved. The account as it was is in the trash")
        }
        subject = .justAdded(edited)
        original = draft
        if goesToKeys, await !storage.write(edited.details, in: shell) { return }
        if !storage.isInVault, await !moveToTrash(edited) { return }
        didSave(storage.isInVault ? edited.id : nil)
        shell.toasts.show(
            "Added \(edited.label)" + (storage.isInVault ? "" : ". The vault's copy is in the trash"))
    }

    /// Asks before anything is dropped, and returns whether the form may close.
    func discard() async -> Bool {
        await storing?.value
        guard draft != original || isNew && !asksForKey else { return true }
        let added = isNew ? stored : nil
        let question = DialogRequest(
            .destructiveConfirmation("Discard"), isNew ? "Discard This Account?" : "Discard Your Changes?",
            added == nil ? "" : "It goes to the trash. Keep it if you have given the site a code.")
        guard await shell.dialogs.ask(question) != nil else { return false }
        guard let added else { return true }
        return await moveToTrash(added)
    }

    package func chooseIcon() async {
        guard let path = await shell.chooseFiles("Choose an Icon").first else { return }
        let picture = await shell.reportingErrors("Not an Icon") {
            try await runBlocking { try IconClient.icon(from: path) }
        }
        draft.icon = picture ?? draft.icon
    }

    package func fetchIcon() async {
        await shell.reportingErrors("No Icon") {
            guard let site = IconSite(issuer: draft.issuer, name: draft.name, website: draft.site) else {
                throw Failure("Fob cannot tell which site to ask. Fill in Website, such as example.com.")
            }
            let question = DialogRequest(
                .confirmation("Fetch"), "Ask \(site.host) for Its Icon?",
                "The site and your network will see the request.")
            guard await shell.dialogs.ask(question) != nil else { return }
            guard let picture = try await runBlocking({ try IconClient.fetch(from: site) }).picture else {
                throw Failure(
                    "\(site.host) gave none. Check Website and your connection, or choose a picture.")
            }
            draft.icon = picture
        }
    }

    private var base: AccountDetails? {
        switch subject {
        case .manual: nil
        case .found(let entry): entry
        case .saved(let account), .justAdded(let account): account.details
        }
    }

    private var stored: Account? {
        switch subject {
        case .manual, .found: nil
        case .saved(let account), .justAdded(let account): account
        }
    }

    /// A link that is pasted in the place of a key fills the form.
    private func readLink() {
        guard asksForKey, let uri = try? OTPAuthURI(parsing: draft.key.trimmed) else { return }
        (subject, original) = (.found(AccountDetails(uri)), AccountDraft(AccountDetails(uri)))
        var filled = original
        (filled.tags, filled.note, filled.site, filled.icon, filled.isFavorite) = (
            draft.tags, draft.note, draft.site, draft.icon, draft.isFavorite
        )
        draft = filled
        guard storage.isInVault else { return }
        storing = Task {
            guard let account = await shell.store(AccountDetails(uri))?.newAccount else { return }
            subject = .justAdded(account)
        }
    }

    private func edit(_ account: Account) async -> Account? {
        await shell.updateRecords("Not Saved") { [draft, original, now = shell.clock.now] records in
            let edited = try records.edit(account, at: now) {
                try draft.apply(changesFrom: original, to: &$0)
            }
            draft.applyExtras(changesFrom: original, of: edited, to: &records)
            return edited
        }
    }

    private func moveToTrash(_ account: Account) async -> Bool {
        await shell.updateRecords("Not Removed") { [now = shell.clock.now] in try $0.trash(account, at: now) }
            != nil
    }

    private func newEntry() async -> AccountDetails? {
        await shell.reportingErrors("Not Added") { try draft.newEntry(changesFrom: original, onto: base) }
    }

    private func addToKeys() async {
        guard let entry = await newEntry(), await storage.write(entry, in: shell) else { return }
        didSave(nil)
        shell.toasts.show("Added \(entry.label)")
    }

    private func addToVault() async {
        guard let entry = await newEntry() else { return }
        let stored = await shell.store(entry) { [draft, original] account, records in
            draft.applyExtras(changesFrom: original, of: account, to: &records)
        }
        guard let stored else { return }
        didSave(stored.account.id)
        shell.toasts.show(stored.summary)
    }
}

extension WorkspaceModel {
    package func edit(_ account: Account) { sheet = .editor(EditorModel(.saved(account), in: self)) }

    package func addManually() { sheet = .editor(EditorModel(.manual, in: self)) }

    /// Stores an account that the user has scanned or pasted, and only then shows it with its code.
    func enrol(_ entry: AccountDetails) async {
        guard let stored = await controller.store(entry) else { return }
        guard let account = stored.newAccount else {
            show(stored.account.id)
            return controller.toasts.show(stored.summary)
        }
        sheet = .editor(EditorModel(.justAdded(account), in: self))
    }

    /// Goes back to the list, with an account selected.
    func show(_ id: RecordID?) {
        (sheet, page) = (nil, nil)
        if id.flatMap(codes.list.index) == nil { (codes.list.filter, codes.list.scope) = ("", .all) }
        id.map { codes.list.select($0) }
    }
}
