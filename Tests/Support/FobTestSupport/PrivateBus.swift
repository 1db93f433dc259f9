/// A private D-Bus daemon, which cannot start services.
package struct PrivateBus {
    package let address: String
    private let daemon: ChildProcess
    private let scratch: ScratchFolder

    package init() throws {
        scratch = try ScratchFolder()
        let settings = """
            <busconfig><type>session</type><listen>unix:path=\(scratch.path)/bus</listen><policy context="default">
            <allow send_destination="*" eavesdrop="true"/><allow eavesdrop="true"/><allow own="*"/></policy></busconfig>
            """
        let daemon = try ChildProcess([
            "dbus-daemon", "--nofork", "--print-address",
            "--config-file=\(scratch.file("bus.conf", settings))",
        ])
        try eventually("the bus: \(daemon.errors)") { daemon.output.hasSuffix("\n") }
        self.daemon = daemon
        address = String(daemon.output.dropLast())
    }
}

/// The path of a script in Tests/Support/Peers.
package func peer(_ name: String) -> String { "\(repository)/Tests/Support/Peers/\(name)" }

/// The Python in which `make test` installs Tests/requirements.txt.
package let peersPython = "\(repository)/.build/peers/bin/python"
