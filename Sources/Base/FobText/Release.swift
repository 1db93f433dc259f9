package enum Release {
    package static let version = "0.1.0"
    /// What the desktop knows Fob by.
    package static let applicationID = "app.fob.Fob"
}
