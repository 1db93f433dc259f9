/// What can be done with the authentication methods of the user who is logged in.
///
/// ``MyAccount`` does it through Auth0. The screens accept any type that conforms, so a test or a preview can use one
/// that needs no server. Throw ``Auth0Error``, because the screens act on its kind and show its description.
public protocol AccountOperations: Sendable {
    /// Has the user log in.
    func logIn() async throws

    /// The factors that the user may enroll.
    func factors() async throws -> [Factor]

    /// The user's methods, including enrollments that were never finished.
    ///
    /// - Parameter refreshing: Whether to fetch the list even if it is cached.
    func methods(refreshing: Bool) async throws -> [AuthenticationMethod]

    /// Starts an enrollment. Its ``Enrolment/step`` says what must happen before it is confirmed.
    func start(_ target: Enrolment.Target) async throws -> Enrolment

    /// Finishes an enrollment with the proof that its step asks for, which is empty for a step that needs none.
    @discardableResult func confirm(_ enrollment: Enrolment, with proof: String) async throws
        -> AuthenticationMethod

    /// Names a method, and returns it with its new name.
    @discardableResult func rename(_ method: AuthenticationMethod, to name: String) async throws
        -> AuthenticationMethod

    /// Removes a method.
    func delete(_ method: AuthenticationMethod) async throws
}
