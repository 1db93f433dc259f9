import FobAuth0
import Observation

/// The state of the screens on which a user manages their authentication methods. It works with any toolkit.
@MainActor @Observable public final class MFAModel {
    /// A screen to show.
    @nonexhaustive public enum Page: Equatable {
        /// The list of factors.
        case overview
        /// The saved methods of one factor.
        case methods(Factor)
        /// Asks for a method's new name.
        case renaming(AuthenticationMethod)
        /// Asks whether to remove a method.
        case removing(AuthenticationMethod)
        /// Adds a method.
        case enrolling(EnrolmentModel)
    }

    /// Creates a passkey from WebAuthn's JSON options for an origin, and returns the credential's JSON.
    public typealias PasskeyMaker = @MainActor (_ options: String, _ origin: String) async throws -> String

    /// The screen to show now.
    public private(set) var page = Page.overview
    /// The factors that can be added or have methods. It is `nil` until they are loaded, and once the login has ended.
    public private(set) var factors: [Factor]?
    /// A short message that reports the last success. Show it briefly each time that it is set.
    public private(set) var toast: String?
    /// The name that the user types on the renaming page.
    public var name = ""
    /// Whether the screens are waiting for the user to log in in their browser.
    public private(set) var isLoggingIn = false
    /// The action that is under way, and its error.
    public let activity = MFAActivity()
    /// Where Auth0 adds new passkeys.
    public var passkeyConfiguration = PasskeyConfiguration()

    /// What went wrong in an enrollment that succeeded anyway. It stays until the user leaves the page.
    package private(set) var warning: String?
    package var factorStore: (any FactorStore)?
    let account: any AccountOperations
    let makePasskey: PasskeyMaker?
    private var methods: [AuthenticationMethod] = []
    private var offeredFactors: [Factor] = []

    /// Makes the screens for an account at Auth0. Without `makePasskey`, passkeys are listed but cannot be added.
    public init(_ account: MyAccount, makePasskey: PasskeyMaker? = nil) {
        self.account = account
        self.makePasskey = makePasskey
    }

    /// Makes the screens for any account, such as a test's. Without `makePasskey`, passkeys cannot be added.
    public init(account: any AccountOperations, makePasskey: PasskeyMaker? = nil) {
        self.account = account
        self.makePasskey = makePasskey
    }

    /// The user's methods of one factor, including unfinished ones.
    public func methods(of factor: Factor) -> [AuthenticationMethod] {
        methods.filter { $0.factor == factor }
    }

    /// Whether to offer to add a method of this factor.
    public func canAdd(_ factor: Factor) -> Bool {
        // A tenant that allows passkeys need not list them among its factors.
        if factor == .passkey { return makePasskey != nil && !offeredFactors.isEmpty }
        return offeredFactors.contains(factor) && Factor.enrollable.contains(factor)
    }

    /// The state of a factor for users, such as `2 set up, 1 unfinished`.
    public func summary(of factor: Factor) -> String {
        let confirmed = methods(of: factor).count(where: \.isConfirmed)
        let unfinished = methods(of: factor).count - confirmed
        return switch (confirmed, unfinished) {
        case (0, 0): "Not set up"
        case (0, _): "Not set up, \(unfinished) unfinished"
        case (_, 0): "\(confirmed) set up"
        default: "\(confirmed) set up, \(unfinished) unfinished"
        }
    }

    /// Loads the factors and the methods. Call this when the screens appear.
    ///
    /// - Parameter refreshing: Whether to ask Auth0 even if the lists are cached. That counts toward its rate limit.
    public func load(refreshing: Bool = false) async {
        await (account as? MyAccount)?.observeLogins { [weak self] isLoggingIn in
            Task { @MainActor in self?.isLoggingIn = isLoggingIn }
        }
        await run { [self] in try await fetchLists(refreshing: refreshing) }
    }

    /// Has the user log in, and then loads. Offer this after an error of the kind `loginRequired` or `mfaRequired`.
    public func logIn() async {
        await run { [self] in
            try await account.logIn()
            try await fetchLists(refreshing: false)
        }
    }

    /// Shows a factor's methods. If it has none, this begins to add one.
    public func open(_ factor: Factor) async {
        if methods(of: factor).isEmpty {
            await add(factor)
        } else {
            show(.methods(factor))
        }
    }

    /// Begins to add a method. If the factor cannot be added, this shows its methods.
    public func add(_ factor: Factor) async {
        guard canAdd(factor) else {
            show(.methods(factor))
            return
        }
        let enrollment = EnrolmentModel(factor, in: self)
        show(.enrolling(enrollment))
        await enrollment.startIfNoInputIsNeeded()
    }

    /// Shows the page that asks for a method's new name.
    public func beginRenaming(_ method: AuthenticationMethod) {
        name = method.name ?? ""
        show(.renaming(method))
    }

    /// Shows the page that asks whether to remove a method.
    public func beginRemoving(_ method: AuthenticationMethod) { show(.removing(method)) }

    /// Renames or removes the method, as the page asks.
    public func confirm() async {
        await run { [self, page] in
            switch page {
            case .renaming(let method):
                let renamed = try await activity.request { try await account.rename(method, to: name) }
                show(renamed, toast: "Renamed")
            case .removing(let method):
                try await activity.request { try await account.delete(method) }
                methods.removeAll { $0.id == method.id }
                self.page = .methods(method.factor)
                showToast("Removed \(method.title)")
            case .overview, .methods, .enrolling:
                break
            }
        }
    }

    /// Cancels whatever is under way, and returns to the previous page.
    public func back() {
        let canceledTask = activity.task
        switch page {
        case .overview, .methods:
            show(.overview)
        case .renaming(let method), .removing(let method):
            show(.methods(method.factor))
        case .enrolling(let enrollment):
            show(methods(of: enrollment.factor).isEmpty ? .overview : .methods(enrollment.factor))
        }
        Task { await catchUp(after: canceledTask) }
    }

    package func showToast(_ text: String) {
        // Observers are not told of an equal value, and the same success can happen twice in a row.
        toast = nil
        toast = text
    }

    /// Runs an action. If it finds that the login has ended, the screens stop showing that login's methods.
    func run(_ action: @escaping @MainActor () async throws -> Void) async {
        await activity.run { [weak self] in
            do {
                try await action()
            } catch let error as Auth0Error where error.kind == .loginRequired {
                self?.clearLists()
                throw error
            }
        }
    }

    func didEnroll(_ method: AuthenticationMethod, warning: String? = nil) {
        // A new enrollment replaces one that was left unfinished.
        methods.removeAll { $0.factor == method.factor && !$0.isConfirmed }
        show(method, toast: "\(method.factor.title) added")
        self.warning = warning
    }

    /// Puts a new or changed method in the list, and shows that list.
    private func show(_ method: AuthenticationMethod, toast: String) {
        if let index = methods.firstIndex(where: { $0.id == method.id }) {
            methods[index] = method
        } else {
            methods.append(method)
        }
        page = .methods(method.factor)
        showToast(toast)
    }

    private func show(_ page: Page) {
        activity.cancel()
        warning = nil
        if case .enrolling(let enrollment) = self.page { enrollment.code = "" }
        self.page = page
    }

    private func clearLists() {
        methods = []
        offeredFactors = []
        factors = nil
        warning = nil
        // An enrollment stays on screen, because it can go on after a new login.
        if case .enrolling = page { return }
        page = .overview
    }

    /// Updates the methods after the user went back, because a canceled change may have been made anyway.
    private func catchUp(after canceledTask: Task<Void, Never>?) async {
        await canceledTask?.value
        if let cachedMethods = await (account as? MyAccount)?.cachedMethods {
            methods = cachedMethods
        } else if page == .overview {
            await load()
        }
    }

    private func fetchLists(refreshing: Bool) async throws {
        methods = try await activity.request {
            try await UserAction.loadLists.perform { try await account.methods(refreshing: refreshing) }
        }
        offeredFactors = try await activity.request { try await account.factors() }
        var factors: [Factor] = []
        for factor in Factor.enrollable + methods.map(\.factor) where !factors.contains(factor) {
            if canAdd(factor) || !methods(of: factor).isEmpty { factors.append(factor) }
        }
        self.factors = factors
    }
}
