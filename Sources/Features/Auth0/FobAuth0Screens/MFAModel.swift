import FobAuth0
import FobOTP
import Observation

/// The screens on which a user manages their authentication methods, for any toolkit.
@MainActor @Observable public final class MFAModel {
    @nonexhaustive public enum Page: Equatable {
        case overview
        /// The saved methods of one factor.
        case methods(Factor)
        case renaming(AuthenticationMethod)
        /// Asks whether to remove it.
        case removing(AuthenticationMethod)
        case enrolling(EnrolmentModel)
    }

    /// Creates a passkey from WebAuthn's JSON options, for an origin, and gives its JSON.
    public typealias PasskeyMaker = @MainActor (_ options: String, _ origin: String) async throws -> String

    public private(set) var page = Page.overview
    /// What is offered or has methods. `nil` until it is loaded.
    public private(set) var factors: [Factor]?
    /// A short message for a toast. It is set anew for each.
    public private(set) var toast: String?
    /// What the user types on the renaming page.
    public var name = ""
    /// Whether the user is wanted in their browser.
    public private(set) var isLoggingIn = false
    public let activity = MFAActivity()
    package var factorStore: (any FactorStore)?
    package let account: MyAccount
    let makePasskey: PasskeyMaker?
    private var methods: [AuthenticationMethod] = []
    private var offered: [Factor] = []

    /// - Parameter makePasskey: Without it, passkeys are listed but cannot be added.
    public init(_ account: MyAccount, makePasskey: PasskeyMaker? = nil) {
        (self.account, self.makePasskey) = (account, makePasskey)
    }

    public func methods(of factor: Factor) -> [AuthenticationMethod] {
        methods.filter { $0.factor == factor }
    }

    public func canAdd(_ factor: Factor) -> Bool {
        factor == .passkey
            ? makePasskey != nil && !offered.isEmpty
            : offered.contains(factor) && Factor.enrollable.contains(factor)
    }

    /// For users, such as `2 set up, 1 unfinished`.
    public func summary(of factor: Factor) -> String {
        let (all, unfinished) = (methods(of: factor).count, methods(of: factor).count { !$0.isConfirmed })
        return (all > unfinished ? "\(all - unfinished) set up" : "Not set up")
            + (unfinished > 0 ? ", \(unfinished) unfinished" : "")
    }

    /// - Parameter refreshing: Asks Auth0 again, which spends one of few calls.
    public func load(refreshing: Bool = false) async {
        await account.observeLogins { [weak self] isOn in Task { @MainActor in self?.isLoggingIn = isOn } }
        await activity.run { [self] in try await update(refreshing: refreshing) }
    }

    public func logIn() async {
        await activity.run { [self] in
            try await account.logIn()
            try await update()
        }
    }

    /// Shows a factor's methods, or with none begins to enrol one.
    public func open(_ factor: Factor) async {
        if methods(of: factor).isEmpty, canAdd(factor) { await add(factor) } else { show(.methods(factor)) }
    }

    public func add(_ factor: Factor) async {
        guard canAdd(factor) else { return show(.methods(factor)) }
        let enrolment = EnrolmentModel(factor, in: self)
        show(.enrolling(enrolment))
        await enrolment.begin()
    }

    public func beginRenaming(_ method: AuthenticationMethod) {
        name = method.name ?? ""
        show(.renaming(method))
    }

    public func beginRemoving(_ method: AuthenticationMethod) { show(.removing(method)) }

    /// Renames or removes, as the page asks.
    public func confirm() async {
        await activity.run { [self, page] in
            switch page {
            case .renaming(let method):
                try await finish(
                    "Renamed", with: activity.call { try await account.rename(method, to: name) })
            case .removing(let method):
                try await activity.call { try await account.delete(method) }
                methods.removeAll { $0.id == method.id }
                (self.page, toast) = (.methods(method.factor), "Removed \(method.title)")
            default: break
            }
        }
    }

    /// Gives up whatever is under way.
    public func back() {
        let abandoned = activity.task
        defer { Task { await catchUp(after: abandoned) } }
        switch page {
        case .overview, .methods: show(.overview)
        case .renaming(let method), .removing(let method): show(.methods(method.factor))
        case .enrolling(let enrolment):
            show(methods(of: enrolment.factor).isEmpty ? .overview : .methods(enrolment.factor))
        }
    }

    package func showToast(_ text: String) { toast = text }

    func finish(_ message: String, with method: AuthenticationMethod) {
        // A new enrolment takes the place of one that was left unfinished.
        if case .enrolling = page { methods.removeAll { $0.factor == method.factor && !$0.isConfirmed } }
        if let place = methods.firstIndex(where: { $0.id == method.id }) {
            methods[place] = method
        } else {
            methods.append(method)
        }
        (page, toast) = (.methods(method.factor), message)
    }

    /// What was given up on may have happened all the same.
    private func catchUp(after abandoned: Task<Bool, Never>?) async {
        _ = await abandoned?.value
        if let known = await account.knownMethods {
            methods = known
        } else if page == .overview {
            await load()
        }
    }

    private func show(_ page: Page) {
        activity.cancel()
        if case .enrolling(let enrolment) = self.page { enrolment.code = "" }
        self.page = page
    }

    private func update(refreshing: Bool = false) async throws {
        do {
            methods = try await activity.call { try await account.methods(refreshing: refreshing) }
        } catch let error as Auth0Error where error.kind == .loginRequired {
            (methods, offered, factors) = ([], [], nil)
            throw error
        }
        offered = try await activity.call { try await account.factors() }
        var seen: Set<Factor> = []
        factors = (Factor.enrollable + methods.map(\.factor)).filter {
            (canAdd($0) || !methods(of: $0).isEmpty) && seen.insert($0).inserted
        }
    }
}

/// Somewhere that an app which is itself an authenticator puts what is enrolled.
@MainActor package protocol FactorStore {
    /// Such as `In My Vault`.
    var placesForCodes: [String] { get }
    func store(_ uri: OTPAuthURI, at place: String) async throws
    func store(recoveryCode: String, isConfirmed: Bool) async throws
}
