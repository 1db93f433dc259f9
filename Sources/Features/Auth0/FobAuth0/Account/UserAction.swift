/// Something that the user asks for once, but that takes requests with different scopes.
///
/// A step-up during the action asks for all of its scopes, so that the user logs in only once.
package enum UserAction: Sendable {
    /// Fetches the methods and the factors.
    case loadLists
    /// Lists the existing passkeys, and adds one.
    case enrollPasskey
    /// Looks a method up, and renames it.
    case findAndRename
    /// Looks a method up, and removes it.
    case findAndRemove

    /// The action that this task is performing. It reaches ``MyAccount`` through any ``AccountOperations``.
    @TaskLocal private static var current: UserAction?

    /// What a step-up asks for, when a request that needs `scope` causes it.
    static func stepUpScope(forRequestNeeding scope: String) -> String {
        let scopes = current?.scopes ?? []
        return scopes.contains(scope) ? scopes.joined(separator: " ") : scope
    }

    /// Runs requests that belong to this action.
    package func perform<Value>(
        isolation: isolated (any Actor)? = #isolation, _ requests: () async throws -> Value
    ) async rethrows -> Value {
        try await Self.$current.withValue(self, operation: requests)
    }

    private var scopes: [String] {
        switch self {
        case .loadLists: [Scope.readMethods, Scope.readFactors]
        case .enrollPasskey: [Scope.readMethods, Scope.createMethods]
        case .findAndRename: [Scope.readMethods, Scope.updateMethods]
        case .findAndRemove: [Scope.readMethods, Scope.deleteMethods]
        }
    }
}
