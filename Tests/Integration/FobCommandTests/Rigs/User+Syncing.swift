import FobLinux
import FobTestSupport
import Testing

/// Computers that each have their own copy of the sync folder, so that a test decides when a file arrives.
extension User {
    var syncFolder: Path { scratch.path / "sync" }

    /// Starts to sync, and gives a second computer that has joined.
    func withSecondComputer() throws -> User {
        try fob("sync", "setup", "\(syncFolder)")
        let second = try User()
        try second.syncFolder.makeFolder()
        try send(to: second)
        try second.fob("sync", "join", "\(second.syncFolder)")
        try second.send(to: self)
        return second
    }

    /// Carries this computer's file to the other's folder, and returns where it is there.
    @discardableResult
    func send(to other: User) throws -> Path {
        let devices =
            try fob("sync", "status", "--json").json(as: [String: Any].self)["devices"] as? [[String: Any]]
        let name = try #require(devices?.first { $0["this_device"] as? Bool == true }?["file"] as? String)
        let place = other.syncFolder / Path(name).name
        try place.overwrite((syncFolder / place.name).bytes())
        return place
    }

    /// The same person, once the passphrase is changed.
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
