import FobAuth0Sandbox
import FobCommandLine
import FobCommands
import FobLinux
import FobTerminal
import FobText
import Glibc

func runSandbox(_ context: Context) throws {
    guard let plan = Sandbox.Plan(rawValue: context.arguments[.plan] ?? Sandbox.Plan.paid.rawValue) else {
        throw Failure.usage("--plan must be \(Sandbox.Plan.allCases.map(\.rawValue).formattedAsList(.or)).")
    }
    // The signals are caught before the server starts, so that its thread does not receive them.
    let stopSignals = try FileDescriptor.catching(signals: [SIGINT, SIGTERM, SIGHUP])
    let port = UInt16(try context.number(.port, in: 0...65_535) ?? 0)
    let console = context.console
    let printsJSON = context.arguments.has(.json)
    let sandbox = try Sandbox(plan: plan, port: port, usesTLS: context.arguments.has(.tls)) { message in
        if printsJSON {
            try? console.write(message.json.text + "\n")
        } else {
            try? console.print(["Sandbox \(message.channel) to \(message.recipient): \(message.code)"])
        }
    }

    var certificateFile: Path?
    defer { try? certificateFile?.parent.removeTree() }
    var loginCommand = "fob auth0 login --domain \(sandbox.domain) --client-id \(Sandbox.clientID)"
    if let certificate = sandbox.certificate {
        let file = try Path.makeTemporaryFolder(prefix: "fob-sandbox-") / "ca.pem"
        certificateFile = file
        try file.replace(with: Array(certificate.utf8))
        loginCommand += " --ca-file \(file)"
    }

    try context.printResult(
        [
            "This is a sandbox, not a real tenant. It has the \(plan.rawValue) plan's rate limits, and runs until Ctrl-C.",
            "Log in from another terminal:",
            StyledLine("  \(loginCommand)", .bold),
            "Its outbox and its controls are at \(sandbox.address)/",
        ],
        json: [
            "domain": sandbox.domain, "client_id": Sandbox.clientID, "access_token": sandbox.accessToken,
            "ca_file": certificateFile?.description, "url": sandbox.address, "sandbox": true,
        ])
    withExtendedLifetime(sandbox) { _ = [stopSignals].wait(seconds: nil) }
}
