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

/// The form for one account: entered manually, just scanned, or already in the vault.
///
/// It shows a code only of a secret that is stored, since a site that accepts the code then depends on that secret.
@MainActor @Observable package final class EditorModel {
    package enum Subject: Sendable {
        case manual
        /// An account from a link that is not stored yet, because a web page may have opened the link, or it is meant
        /// only for a security key.
        case found(AccountDetails)
        /// An account that was scanned or pasted, and stored at once.
        case justAdded(Account)
        case saved(Account)
    }

    package struct Preview: Equatable {
        package var code: String?
        package let remark: String
        package var isError = false
    }

    package private(set) var subject: Subject
    package var draft: AccountDraft {
        didSet {
            let wasPasted = draft.key.count > oldValue.key.count + 1
            if wasPasted { fillFromPastedLink() }
            if draft.typedSite != oldValue.typedSite { siteError = nil }
        }
    }
    /// Why the typed site was not added.
    package private(set) var siteError: String?
    package let storage: StorageSelection
    private var original: AccountDraft
    private let controller: VaultController
    private let hidesCodes: Bool
    @ObservationIgnored private var isSaving = false
    @ObservationIgnored private var storing: Task<Void, Never>?
    private let didSave: (RecordID?) -> Void

    /// - Parameter didSave: Takes the account's id, if it is in the vault. The default suits a new account.
    init(_ subject: Subject, in workspace: WorkspaceModel, didSave: ((RecordID?) -> Void)? = nil) {
        let controller = workspace.controller
        var draft = AccountDraft()
        switch subject {
        case .manual: break
        case .found(let details): draft = AccountDraft(details)
        case .saved(let account), .justAdded(let account):
            draft = AccountDraft(controller.records.detailsWithIcon(of: account))
            draft.isMuted = controller.accountIndex.luckyPreferences.isMuted(account)
        }
        self.subject = subject
        self.draft = draft
        original = draft
        self.controller = controller
        storage = StorageSelection(workspace.securityKeys, hasVault: workspace.hasVault)
        hidesCodes = workspace.codes.list.hidesCodes
        self.didSave = didSave ?? { [weak workspace] in workspace?.showAddedAccount($0) }
    }

    package var isNew: Bool { if case .saved = subject { false } else { true } }

    /// The account as it is stored now, if it was stored the moment it was scanned or pasted.
    package var justAdded: Account? {
        if case .justAdded(let account) = subject {
            controller.accountIndex.accounts[id: account.id]
        } else {
            nil
        }
    }

    /// The label of the form's main button.
    package var confirmLabel: String {
        switch subject {
        case .manual, .found: "Add"
        case .justAdded: "Done"
        case .saved: "Save"
        }
    }

    package var asksForSetupKey: Bool { if case .manual = subject { true } else { false } }

    /// Whether to hide the setup key, and also the note, which often holds backup codes.
    package var hidesSecrets: Bool { !controller.isFocused }

    /// The code that the form would make now.
    package var preview: Preview {
        guard !asksForSetupKey || !draft.key.trimmed.isEmpty else {
            return Preview(remark: "Enter the setup key from the website")
        }
        do {
            let generator = try draft.generator(replacing: base?.generator)
            guard stored != nil else { return Preview(remark: "The code appears after you add the account") }
            let remark =
                generator.expiry(at: controller.now).map {
                    "\(TimeFormat.duration($0 - controller.now)) left"
                }
                ?? "Counter-based: click the account in the list to get a code"
            // An HOTP code is shown only when its counter advances. Otherwise the same code would appear twice.
            guard generator.counter == nil, isNew || !hidesCodes else { return Preview(remark: remark) }
            return Preview(code: Code.grouped(try generator.code(at: controller.now)), remark: remark)
        } catch {
            return Preview(remark: error.appText, isError: true)
        }
    }

    package func copyCode() async {
        guard let code = preview.code else { return }
        await controller.copy(
            code.filter { $0 != " " },
            accountLabel: AccountDetails.label(issuer: draft.issuer, name: draft.name))
    }

    /// Moves the typed site to the list, or sets ``siteError``.
    package func addTypedSite() {
        guard !draft.typedSite.trimmed.isEmpty else { return }
        do {
            let site = try Site(draft.typedSite)
            if !draft.sites.contains(site) { draft.sites.append(site) }
            draft.typedSite = ""
        } catch {
            siteError = error.appText
        }
    }

    package func save() async {
        guard !isSaving else { return }
        isSaving = true
        defer { isSaving = false }
        await storing?.value
        // What is typed in these fields counts, even if the user did not press Enter there.
        draft.tags.chooseTyped(among: controller.accountIndex.tagList)
        addTypedSite()
        if let siteError { return controller.dialogs.showNotice("Could Not Add Site", siteError) }
        let goesToKeys = isNew && (!storage.selectedKeys.isEmpty || !storage.isInVault)
        guard let stored else { return goesToKeys ? await addToKeys() : await addToVault() }
        guard let edited = await edit(stored) else { return }
        guard isNew else {
            didSave(edited.id)
            // A change to the code's parameters makes a new record.
            let wasEditedInPlace = edited.ids.contains(stored.id)
            return controller.toasts.show(
                wasEditedInPlace ? "Saved" : "Saved. The previous version is in the trash")
        }
        subject = .justAdded(edited)
        original = draft
        if goesToKeys, await !storage.write(edited.details, in: controller) { return }
        if !storage.isInVault, await !controller.moveToTrash(edited) { return }
        didSave(storage.isInVault ? edited.id : nil)
        controller.toasts.show(
            storage.isInVault
                ? "Added \(edited.label)" : "Added \(edited.label). The vault's copy is in the trash")
    }

    /// Asks before anything is discarded, and returns whether the form may close.
    func confirmClosing() async -> Bool {
        await storing?.value
        let isNewFromLink = isNew && !asksForSetupKey
        guard draft != original || isNewFromLink else { return true }
        let added = isNew ? stored : nil
        let request = DialogRequest(
            .destructiveConfirmation("Discard"), isNew ? "Discard This Account?" : "Discard Your Changes?",
            added == nil
                ? ""
                : "It will be moved to the trash. Keep it if you have already entered one of its codes on the website."
        )
        guard await controller.dialogs.confirm(request) else { return false }
        guard let added else { return true }
        return await controller.moveToTrash(added)
    }

    package func chooseIcon() async {
        guard let path = await controller.chooseFiles("Choose an Icon").first else { return }
        let picture = await controller.reportingErrors("Could Not Use Image") {
            try await runBlocking { try IconClient.icon(from: path) }
        }
        draft.icon = picture ?? draft.icon
    }

    package func fetchIcon() async {
        await controller.reportingErrors("Could Not Download Icon") {
            addTypedSite()
            guard let site = IconSite(issuer: draft.issuer, name: draft.name, sites: draft.sites) else {
                throw Failure("The account's website is not known. Add a site, such as example.com.")
            }
            let request = DialogRequest(
                .confirmation("Download"), "Download the Icon from \(site.host)?",
                "The website and your network will see the request.")
            guard await controller.dialogs.confirm(request) else { return }
            guard let picture = try await runBlocking({ try IconClient.fetch(from: site) }).picture else {
                throw Failure(
                    "\(site.host) sent no icon. Check the site and your connection, or choose an image.")
            }
            draft.icon = picture
        }
    }

    /// The account that the form started from, which has the secret.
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

    /// Fills the form from a link that was pasted as the setup key, and stores the account.
    private func fillFromPastedLink() {
        guard asksForSetupKey, let uri = try? OTPAuthURI(parsing: draft.key.trimmed) else { return }
        subject = .found(AccountDetails(uri))
        original = AccountDraft(AccountDetails(uri))
        var filled = original
        filled.tags = draft.tags
        filled.note = draft.note
        filled.sites = draft.sites
        filled.typedSite = draft.typedSite
        filled.icon = draft.icon
        filled.isFavorite = draft.isFavorite
        draft = filled
        guard storage.isInVault else { return }
        storing = Task {
            guard let account = await controller.store(AccountDetails(uri))?.newAccount else { return }
            subject = .justAdded(account)
        }
    }

    private func edit(_ account: Account) async -> Account? {
        await controller.updateRecords("Could Not Save Account") {
            [draft, original, now = controller.clock.now] records in
            let edited = try records.edit(account, at: now) {
                try draft.apply(changesFrom: original, to: &$0)
            }
            draft.applyExtras(changesFrom: original, of: edited, to: &records)
            return edited
        }
    }

    private func newDetails() async -> AccountDetails? {
        await controller.reportingErrors("Could Not Add Account") {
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
    package func edit(_ account: Account) {
        sheet = .editor(
            EditorModel(.saved(account), in: self) { [weak self] in self?.showList(selecting: $0) })
    }

    /// Edits an account, and then returns to the sheet that is open now.
    func edit(following live: LiveAccount) {
        guard let account = live.account else { return }
        sheet = .editor(
            EditorModel(.saved(account), in: self) { [weak self] id in
                live.id = id ?? live.id
                if case .editor = self?.sheet { self?.sheet = nil }
            })
    }

    /// Shows a new account in the list, where its code is in view while Fob offers to store its backup codes.
    fileprivate func showAddedAccount(_ id: RecordID?) {
        justAddedID = id
        showList(selecting: id)
    }

    package func addManually() { sheet = .editor(EditorModel(.manual, in: self)) }

    /// Stores an account that the user has scanned or pasted, and only then shows it with its code.
    func storeAndEdit(_ details: AccountDetails) async {
        guard let stored = await controller.store(details) else { return }
        guard let account = stored.newAccount else {
            showList(selecting: stored.account.id)
            return controller.toasts.show(stored.summary)
        }
        sheet = .editor(EditorModel(.justAdded(account), in: self))
    }
}
