/// The facts that identify this release of Fob.
package enum Release {
    package static let version = "0.2.0"
    /// The ID of the desktop entry, which is also the app's name on D-Bus.
    package static let applicationID = "app.fob.Fob"
}
