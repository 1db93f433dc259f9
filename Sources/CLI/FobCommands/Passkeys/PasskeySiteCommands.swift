import FobCommandLine
import FobSession
import FobTerminal
import FobText
import FobVault

private let allSites = Option("all", "Every site that was turned off")

extension CommandHandler {
    static let turnPasskeysOff = CommandHandler(
        Command(
            "passkey off", operands: "[SITE]", count: 0...1,
            summary: "Leave passkeys to the browser, on one site or on all",
            details: "It applies to the browser extension on this computer. A site includes its subdomains.",
            examples: ["fob passkey off example.com"])
    ) { context in
        guard let host = try context.siteOperand() else {
            try context.session.set(.passkeys, to: "off")
            return try context.printPasskeyState()
        }
        try DeviceState.update(in: context.session.store.folder) { try $0.excludedSites.insert(host) }
        try context.printPasskeyState(of: host)
    }

    static let turnPasskeysOn = CommandHandler(
        Command(
            "passkey on", operands: "[SITE]", count: 0...1,
            summary: "Undo 'passkey off', or Don't Ask on This Site",
            details: "Fob stores only hashes of the sites that are off, so it cannot list them.",
            options: [allSites],
            examples: ["fob passkey on example.com"])
    ) { context in
        let home = context.session.store.folder
        if let host = try context.siteOperand() {
            guard !context.arguments.has(allSites) else {
                throw Failure.usage("Give a site or --all, not both.")
            }
            try DeviceState.update(in: home) { try $0.excludedSites.remove(host: host) }
            return try context.printPasskeyState(of: host)
        }
        try context.session.set(.passkeys, to: "on")
        if context.arguments.has(allSites) {
            try DeviceState.update(in: home) { $0.excludedSites.removeAll() }
        }
        try context.printPasskeyState()
    }
}

extension Context {
    fileprivate func siteOperand() throws -> String? {
        _ = try session.store.read(.header)
        return try arguments.operands.first.map { try Site($0).host }
    }

    fileprivate func printPasskeyState(of host: String? = nil) throws {
        let device = session.device
        let count = device.excludedSites.count
        let isOn = device.answersPasskeyRequests(from: host ?? "")
        let sentence =
            if device[.passkeys] == "off" {
                "Fob leaves passkeys to the browser on every site."
            } else if let host {
                isOn
                    ? "Fob offers its passkeys on \(host)." : "Fob leaves passkeys to the browser on \(host)."
            } else if count == 0 {
                "Fob offers its passkeys on every site."
            } else {
                plural(
                    count, one: "Fob offers its passkeys on all but 1 site.",
                    other: "Fob offers its passkeys on all but \(count.withThousandsSeparators) sites.")
            }
        try printResult([StyledLine(sentence)], json: ["site": host, "on": isOn, "excluded_sites": count])
    }
}
