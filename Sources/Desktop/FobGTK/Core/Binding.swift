import Observation

/// A closure that runs again whenever something `@Observable` that it read has changed.
@MainActor final class Binding {
    /// Observation releases a tracking only when a value that it read changes, so a binding changes this when it ends.
    @Observable fileprivate final class Lifetime {
        var hasEnded = false
    }

    private let update: () -> Void
    private let lifetime = Lifetime()

    private(set) static var isRunning = false
    private static var pendingUpdates: [() -> Void] = []

    fileprivate init(_ update: @escaping () -> Void) { self.update = update }

    isolated deinit { lifetime.hasEnded = true }

    fileprivate func run() {
        Self.pendingUpdates.append { [weak self] in self?.track() }
        Self.runPendingUpdates()
    }

    /// Runs bindings one at a time, because a nested binding would add its dependencies to the outer one.
    static func runPendingUpdates() {
        guard !isRunning else { return }
        isRunning = true
        while !pendingUpdates.isEmpty {
            let batch = pendingUpdates
            pendingUpdates = []
            for update in batch { update() }
        }
        isRunning = false
    }

    private func track() {
        withObservationTracking {
            if !lifetime.hasEnded { update() }
        } onChange: { [weak self] in
            MainActor.assumeIsolated {
                if Self.pendingUpdates.isEmpty { MainLoop.soon(Self.runPendingUpdates) }
                Self.pendingUpdates.append { self?.track() }
            }
        }
    }
}

/// A cached result of other observable values. Its readers are updated only when the result changes.
@MainActor @Observable package final class Derived<Value: Equatable> {
    package private(set) var value: Value
    @ObservationIgnored private var binding: Binding?

    package init(_ compute: @escaping @autoclosure () -> Value) {
        value = compute()
        binding = Binding { [weak self] in self?.value = compute() }
        binding?.run()
    }
}

/// Lets configuration methods be chained without losing the widget's type.
@MainActor package protocol Chainable: Object {}

extension Object: Chainable {}

extension Chainable {
    /// Runs `update` now and after each change to what it reads, for as long as the object exists.
    @discardableResult package func bind(_ update: @escaping (Self) -> Void) -> Self {
        let binding = Binding { [self] in if isAlive { update(self) } }
        retain(binding)
        binding.run()
        return self
    }

    @discardableResult package func with(_ change: (Self) -> Void) -> Self {
        change(self)
        return self
    }

    @discardableResult func binding<Value: Unboxable & Equatable>(
        _ property: String, to value: @escaping () -> Value
    ) -> Self {
        bind { $0.update(property, value()) }
    }
}

/// A value that a control shows and edits.
@MainActor package struct Editable<Value> {
    let get: () -> Value
    let set: (Value) -> Void

    package init(get: @escaping () -> Value, set: @escaping (Value) -> Void) {
        self.get = get
        self.set = set
    }

    package init<Model>(_ model: Model, _ property: ReferenceWritableKeyPath<Model, Value>) {
        self.init(get: { model[keyPath: property] }, set: { model[keyPath: property] = $0 })
    }
}

extension Chainable {
    @discardableResult func editing<Value: Unboxable & Equatable>(
        _ property: String, _ value: Editable<Value>
    ) -> Self {
        binding(property, to: value.get).with { $0.onEdit(of: property, value.set) }
    }
}
