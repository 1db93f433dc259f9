import FobLinux
import FobTestSupport
import Testing

/// Computers that each have their own copy of the sync folder, so that a test decides when a file arrives.
extension User {
    var syncFolder: Path { scratch.path / "sync" }

    /// Sets up sync, and returns a second computer that has joined.
    func withSecondComputer() throws -> User {
        try fob("sync", "setup", "\(syncFolder)")
        let second = try User()
        try second.syncFolder.makeFolder()
        try send(to: second)
        try second.fob("sync", "join", "\(second.syncFolder)")
        try second.send(to: self)
        return second
    }

    /// Copies this computer's file to the other's sync folder, and returns the path of the copy.
    @discardableResult
    func send(to other: User) throws -> Path {
        let devices =
            try fob("sync", "status", "--json").json(as: [String: Any].self)["devices"] as? [[String: Any]]
        let name = try #require(devices?.first { $0["this_device"] as? Bool ?? false }?["file"] as? String)
        let destination = other.syncFolder / Path(name).name
        try destination.overwrite((syncFolder / destination.name).bytes())
        return destination
    }

    /// Changes the passphrase, and returns the same user with the new one.
    func changingPassphrase(to new: String) throws -> User {
        try fob("passwd", input: new)
        return try with(passphrase: new)
    }

    func purge(_ query: String) throws {
        try fob("rm", query)
        try fob("purge", "--yes")
    }

    /// Runs `fob` with a fault in one kind of system call, such as `fsync:error=EIO:when=2`.
    func fob(_ arguments: [String], input: String = "", injecting fault: String) throws -> ProcessResult {
        let trace = scratch.path / "trace"
        let call = fault.prefix { $0 != ":" }
        let outcome = try start(
            arguments, input: input,
            under: ["strace", "-o", "\(trace)", "-e", "trace=\(call)", "-e", "inject=\(fault)"]
        ).wait()
        try #require(trace.text().contains(/INJECTED|killed by|--- SIG/), "the fault did not happen")
        return outcome
    }
}
