import FobDBus
import FobLinux
import FobSession
import FobText

// Answers GNOME's search and KRunner. The session bus starts it, and it exits when the searching has stopped.
// It gets the vault's key anew for each request, so it holds nothing that a lock would have to take away.

let secondsUntilExit = 30.0

do {
    try ThisProcess.harden()
    guard let bus = DBusConnection.session() else { throw Failure("There is no session bus.") }
    let service = SearchService(home: try DataDirectory(.current).data)
    bus.serve("org.gnome.Shell.SearchProvider2", at: "/app/fob/Fob/Search", service.answerGNOME)
    bus.serve("org.kde.krunner1", at: "/app/fob/Fob/Search", service.answerKRunner)
    guard bus.takeName("\(Release.applicationID).Search") else {
        throw Failure("The session bus refused Fob's name.")
    }
    repeat { bus.process() } while bus.events?.becomesReadable(within: secondsUntilExit) ?? false
} catch {
    ThisProcess.exit(logging: error)
}
