/// What the user can do about an error or a warning.
///
/// Each area has an enum of its remedies. The command line and the app word them in their own terms, as a command or
/// a button, by conforming that enum to `CommandLineRemedy` and `AppRemedy`.
package protocol Remedy: Sendable {
    /// Whole sentences that fit any program, such as one that uses Fob's libraries. They name no command or button,
    /// and are empty if there is nothing useful to say without one.
    var advice: String { get }
}
