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
        package var isError = false
    }

    package private(set) var subject: Subject
    package var draft: AccountDraft { didSet { if draft.key.count > oldValue.key.count + 1 { readLink() } } }
    package let storage: StorageSelection
    private var original: AccountDraft
    private let controller: VaultController
    private let hidesCodes: Bool
    @ObservationIgnored private var isSaving = false
    @ObservationIgnored private var storing: Task<Void, Never>?
    private let didSave: (RecordID?) -> Void

    init(_ subject: Subject, in workspace: WorkspaceModel) {
        let controller = workspace.controller
        var draft = AccountDraft()
        switch subject {
        case .manual: break
        case .found(let details): draft = AccountDraft(details)
        case .saved(let account), .justAdded(let account):
            draft = AccountDraft(controller.records.detailsWithIcon(of: account))
            (draft.site, draft.isMuted) = (
                controller.records.iconSite(of: account),
                controller.accountIndex.luckyPreferences.isMuted(account)
            )
        }
        (self.subject, self.draft, original, self.controller) = (subject, draft, draft, controller)
        storage = StorageSelection(workspace.securityKeys, hasVault: workspace.hasVault)
        hidesCodes = workspace.codes.list.hidesCodes
        didSave = { [weak workspace] in workspace?.show($0) }
    }

    package var isNew: Bool { if case .saved = subject { false } else { true } }

    /// What its main button says.
    package var confirmLabel: String { stored == nil ? "Add" : isNew ? "Done" : "Save" }

    package var asksForSetupKey: Bool { if case .manual = subject { true } else { false } }

    /// Notes hold backup codes, so they hide with the secrets.
    package var hidesSecrets: Bool { !controller.isFocused }

    /// The code that the form would make now.
    package var preview: Preview {
        guard !asksForSetupKey || !draft.key.trimmed.isEmpty else {
            return Preview(remark: "Enter the setup key that the site shows")
        }
        do {
            let generator = try draft.generator(replacing: base?.generator)
            guard stored != nil else { return Preview(remark: "The code shows once you have added it") }
            let remark =
                generator.expiry(at: controller.now).map {
                    "\(TimeFormat.duration($0 - controller.now)) left"
                }
                ?? "Counter-based: click it in the list for each code"
            // An HOTP code is shown only once it has been spent, or it would come twice.
            guard generator.counter == nil, isNew || !hidesCodes else { return Preview(remark: remark) }
            return Preview(code: Code.grouped(try generator.code(at: controller.now)), remark: remark)
        } catch {
            return Preview(remark: Failure(error).description, isError: true)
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
            return controller.toasts.show(
                edited.ids.contains(stored.id) ? "Saved" : "Saved. The account as it was is in the trash")
        }
        subject = .justAdded(edited)
        original = draft
        if goesToKeys, await !storage.write(edited.details, in: controller) { return }
        if !storage.isInVault, await !moveToTrash(edited) { return }
        didSave(storage.isInVault ? edited.id : nil)
        controller.toasts.show(
            "Added \(edited.label)" + (storage.isInVault ? "" : ". The vault's copy is in the trash"))
    }

    /// Asks before anything is dropped, and returns whether the form may close.
    func discard() async -> Bool {
        await storing?.value
        guard draft != original || isNew && !asksForSetupKey else { return true }
        let added = isNew ? stored : nil
        let request = DialogRequest(
            .destructiveConfirmation("Discard"), isNew ? "Discard This Account?" : "Discard Your Changes?",
            added == nil ? "" : "It goes to the trash. Keep it if you have given the site a code.")
        guard await controller.dialogs.ask(request) != nil else { return false }
        guard let added else { return true }
        return await moveToTrash(added)
    }

    package func chooseIcon() async {
        guard let path = await controller.chooseFiles("Choose an Icon").first else { return }
        let picture = await controller.reportingErrors("Not an Icon") {
            try await runBlocking { try IconClient.icon(from: path) }
        }
        draft.icon = picture ?? draft.icon
    }

    package func fetchIcon() async {
        await controller.reportingErrors("No Icon") {
            guard let site = IconSite(issuer: draft.issuer, name: draft.name, website: draft.site) else {
                throw Failure("Fob cannot tell which site to ask. Fill in Website, such as example.com.")
            }
            let request = DialogRequest(
                .confirmation("Fetch"), "Ask \(site.host) for Its Icon?",
                "The site and your network will see the request.")
            guard await controller.dialogs.ask(request) != nil else { return }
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
        case .found(let details): details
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
        guard asksForSetupKey, let uri = try? OTPAuthURI(parsing: draft.key.trimmed) else { return }
        (subject, original) = (.found(AccountDetails(uri)), AccountDraft(AccountDetails(uri)))
        var filled = original
        (filled.tags, filled.note, filled.site, filled.icon, filled.isFavorite) = (
            draft.tags, draft.note, draft.site, draft.icon, draft.isFavorite
        )
        draft = filled
        guard storage.isInVault else { return }
        storing = Task {
            guard let account = await controller.store(AccountDetails(uri))?.newAccount else { return }
            subject = .justAdded(account)
        }
    }

    private func edit(_ account: Account) async -> Account? {
        await controller.updateRecords("Not Saved") { [draft, original, now = controller.clock.now] records in
            let edited = try records.edit(account, at: now) {
                try draft.apply(changesFrom: original, to: &$0)
            }
            draft.applyExtras(changesFrom: original, of: edited, to: &records)
            return edited
        }
    }

    private func moveToTrash(_ account: Account) async -> Bool {
        await controller.updateRecords("Not Removed") { [now = controller.clock.now] in
            try $0.trash(account, at: now)
        }
            != nil
    }

    private func newDetails() async -> AccountDetails? {
        await controller.reportingErrors("Not Added") {
            try draft.newDetails(changesFrom: original, onto: base)
        }
    }

    private func addToKeys() async {
        guard let details = await newDetails(), await storage.write(details, in: controller) else { return }
        didSave(nil)
        controller.toasts.show("Added \(details.label)")
    }

    private func addToVault() async {
        guard let details = await newDetails() else { return }
        let stored = await controller.store(details) { [draft, original] account, records in
            draft.applyExtras(changesFrom: original, of: account, to: &records)
        }
        guard let stored else { return }
        didSave(stored.account.id)
        controller.toasts.show(stored.summary)
    }
}

extension WorkspaceModel {
    package func edit(_ account: Account) { sheet = .editor(EditorModel(.saved(account), in: self)) }

    package func addManually() { sheet = .editor(EditorModel(.manual, in: self)) }

    /// Stores an account that the user has scanned or pasted, and only then shows it with its code.
    func storeAndEdit(_ details: AccountDetails) async {
        guard let stored = await controller.store(details) else { return }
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
