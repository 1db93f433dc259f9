import FobAuth0
import FobAuth0Storage
import FobCommandLine
import FobCommands
import FobTerminal
import FobText

func listMethods(_ visit: TenantCommandContext) throws {
    let (methods, context) = (try visit.call { try await $0.methods(refreshing: true) }, visit.context)
    let rows = methods.map {
        [
            StyledLine($0.id, .dim), StyledLine($0.factor.title),
            StyledLine([$0.name, $0.address].compactMap(\.self).joined(separator: ", "), .bold),
            StyledLine($0.isConfirmed ? "" : "unfinished", .warning),
        ]
    }
    try context.printResult(StyledLine.table(rows, widthLimit: 64), json: methods.map(\.json).json)
    guard !context.arguments.has(.json) else { return }
    let kinds = try visit.call { try await $0.factors() }.filter(Factor.enrollable.contains).map {
        [.phone: "sms, voice", .push: "push"][$0] ?? $0.rawValue
    }
    context.console.inform(
        "\(methods.count.counted("method")) of \(visit.login.label).",
        "'fob auth0 enroll' can add: \(kinds.joined(separator: ", ").nonBlank ?? "nothing").")
}

func rename(_ visit: TenantCommandContext) throws {
    let (method, name) = (
        try visit.find(visit.context.arguments.operands[0]), visit.context.arguments.operands[1]
    )
    try visit.finish("Renamed to", visit.call { try await $0.rename(method, to: name) })
}

func remove(_ visit: TenantCommandContext) throws {
    let method = try visit.find(visit.context.arguments.operands.joined(separator: " "))
    try visit.context.confirm(
        "Remove \(method.title) from \(visit.login.label)? You will no longer be able to log in with it.")
    try visit.call { try await $0.delete(method) }
    try visit.finish("Removed", method)
    if [.totp, .passkey].contains(method.factor) {
        visit.context.console.inform(
            "If it is in your vault or on a key, it stays there until you remove it.")
    }
}
