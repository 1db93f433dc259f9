import FobLinux
import FobText

/// The folder where Fob stores its files, which the code also calls the home.
package struct DataDirectory: Sendable {
    /// The path of the folder that holds the vault and its backups.
    package let data: Path

    package init(_ environment: Environment) throws {
        if let folder = environment["FOB_HOME"] {
            data = Path(folder)
        } else if let base = environment["XDG_DATA_HOME"], base.hasPrefix("/") {
            data = Path(base) / "fob"
        } else if let home = environment.homeFolder {
            data = home / ".local/share/fob"
        } else {
            throw Failure("There is no home folder to keep a vault in.", remedy: FolderRemedy.setFobHome)
        }
    }
}
