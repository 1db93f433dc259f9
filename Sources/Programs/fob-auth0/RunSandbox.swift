import FobAuth0Sandbox
import FobCommandLine
import FobCommands
import FobLinux
import FobTerminal
import FobText
import Glibc

func runSandbox(_ context: Context) throws {
    guard let plan = Sandbox.Plan(rawValue: context.arguments[.plan] ?? "paid") else {
        throw Failure.usage("--plan must be \(Sandbox.Plan.allCases.map(\.rawValue).formattedAsList("or")).")
    }
    let (console, isJSON, signals) = (
        context.console, context.arguments.has(.json),
        try FileDescriptor.catching(signals: [SIGINT, SIGTERM, SIGHUP])
    )
    let sandbox = try Sandbox(
        plan: plan, port: UInt16(context.number(.port, in: 0...65_535) ?? 0),
        usesTLS: context.arguments.has(.tls)
    ) { message in
        try? isJSON
            ? console.write(message.json.text + "\n")
            : console.print(["Sandbox \(message.channel) to \(message.recipient): \(message.code)"])
    }
    let folder = try sandbox.certificate.map { _ in try Path.makeTemporaryFolder(prefix: "fob-sandbox-") }
    defer { try? folder?.removeTree() }
    let authorities = folder.map { $0 / "ca.pem" }
    try authorities?.replace(with: Array((sandbox.certificate ?? "").utf8))
    let login =
        "fob auth0 login --domain \(sandbox.domain) --client-id \(Sandbox.clientID)"
        + (authorities.map { " --ca-file \($0)" } ?? "")
    try context.printResult(
        [
            "This is a sandbox, and no real tenant. It has the \(plan.rawValue) plan's rate limits, and runs until Ctrl-C.",
            "Log in from another terminal:",
            StyledLine("  \(login)", .bold),
            "Its outbox, its stand-in for a phone and step-up are at \(sandbox.address)/",
        ],
        json: [
            "domain": sandbox.domain, "client_id": Sandbox.clientID, "access_token": sandbox.accessToken,
            "ca_file": authorities?.description, "url": sandbox.address, "sandbox": true,
        ])
    withExtendedLifetime(sandbox) { _ = [signals].wait(seconds: nil) }
}
