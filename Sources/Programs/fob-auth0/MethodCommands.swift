import FobAccounts
import FobAuth0
import FobAuth0Storage
import FobCommandLine
import FobCommands
import FobSession
import FobTerminal
import FobText

func listMethods(_ command: TenantCommandContext) throws {
    let context = command.context
    let methods = try command.request { try await $0.methods(refreshing: true) }
    let rows = methods.map { method in
        [
            StyledLine(method.id, .dim),
            StyledLine(method.factor.title),
            StyledLine([method.name, method.address].compactMap(\.self).joined(separator: ", "), .bold),
            StyledLine(method.isConfirmed ? "" : "unfinished", .warning),
        ]
    }
    try context.printResult(StyledLine.table(rows, widthLimit: 64), json: methods.map(\.json).json)
    guard !context.arguments.has(.json) else { return }

    let factors = try command.request { try await $0.factorsWithoutStepUp() }
    let label = command.login.label
    context.console.inform(
        plural(methods.count, one: "\(label) has 1 method.", other: "\(label) has \(methods.count) methods."))
    guard let factors else { return }
    let kinds = factors.flatMap(EnrollmentKind.kinds(of:)).map(\.rawValue).joined(separator: ", ")
    context.console.inform(
        kinds.isEmpty ? "The tenant offers nothing to enroll." : "'fob auth0 enroll' can add: \(kinds).")
}

func renameMethod(_ command: TenantCommandContext) throws {
    let method = try command.findMethod(command.context.arguments.operands[0], for: .findAndRename)
    let name = command.context.arguments.operands[1]
    let renamed = try command.request { try await $0.rename(method, to: name) }
    try command.context.printResult(
        ["Renamed to \(renamed.title) at \(command.login.tenant.label)"], json: renamed.json)
}

func removeMethod(_ command: TenantCommandContext) throws {
    let context = command.context
    let method = try command.findMethod(
        context.arguments.operands.joined(separator: " "), for: .findAndRemove)
    try context.confirm(
        "Remove \(method.title) from \(command.login.label)? You will no longer be able to log in with it.")
    try command.request { try await $0.delete(method) }
    try context.printResult(["Removed \(method.title) at \(command.login.tenant.label)"], json: method.json)
    if method.factor == .totp || method.factor == .passkey {
        context.console.inform(
            "If it is in your vault or on a security key, it stays there until you remove it.")
    }
}

extension TenantCommandContext {
    /// The method with this ID, or else the one that these words match best.
    fileprivate func findMethod(_ text: String, for action: UserAction) throws -> AuthenticationMethod {
        func fetchMethods(refreshing: Bool) throws -> [AuthenticationMethod] {
            try request { account in
                try await action.perform { try await account.methods(refreshing: refreshing) }
            }
        }
        let query = try context.requiredQuery(text)
        // An ID means the same in a cached list. Words could match a newer method too, so they need the current list.
        if let method = try fetchMethods(refreshing: false).first(where: { $0.id == text }) { return method }
        let methods = try fetchMethods(refreshing: startedWithCachedMethods)
        if let method = methods.first(where: { $0.id == text }) { return method }

        let matches = query.best(among: methods.filter { query.matches($0.searchSubject) }, \.searchSubject)
        guard !matches.isEmpty else {
            throw Failure(
                "No method matches.", code: .noSingleMatch,
                remedy: CommandLineAdvice("Run 'fob auth0 methods' to see them."))
        }
        let index = try context.session.choose(
            among: matches.map {
                $0.isConfirmed ? "\($0.id)  \($0.title)" : "\($0.id)  \($0.title), unfinished"
            },
            ambiguity: "Several methods match.", noneChosen: "No method was chosen.",
            remedy: CommandLineAdvice("Use an ID:"))
        return matches[index]
    }
}

extension AuthenticationMethod {
    fileprivate var searchSubject: Query.Subject {
        Query.Subject(ids: [], issuer: factor.rawValue, name: title, tags: [factor.title, address ?? ""])
    }
}
