import FobGTK
import FobLinux
import FobText

extension Application {
    /// - Parameter suffix: Tells this application from Fob's others.
    package static func makeForFob(idSuffix suffix: String = "", isSingleInstance: Bool) throws
        -> Application
    {
        guard connect(as: Release.applicationID, name: "Fob") else {
            throw Failure("There is no display to open a window on. Run this from your desktop.")
        }
        let application = Application(id: Release.applicationID + suffix, isSingleInstance: isSingleInstance)
        // A prefix such as /opt/fob is not among the desktop's own.
        application.addIconSearchPath(
            (Path(ThisProcess.executable).resolved.parent.parent.parent / "share/icons").description)
        return application
    }
}
