import FobCodeList
import FobLinux
import FobLucky
import Observation

/// The switches that choose kinds.
@MainActor @Observable package final class KindsScreen {
    package var grouping = PatternKind.Grouping.tier
    private var unsaved: [PatternKind: Bool] = [:]
    private let shell: VaultController
    private let saves = SerialTaskQueue()

    init(shell: VaultController) { self.shell = shell }

    package func areChosen(_ kinds: [PatternKind]) -> Bool {
        kinds.allSatisfy { unsaved[$0] ?? shell.catalog.choices.includes($0) }
    }

    @discardableResult
    package func set(_ kinds: [PatternKind], chosen isChosen: Bool) -> Task<Void, Never> {
        for kind in kinds { unsaved[kind] = isChosen }
        return saves.take { [self] in
            await shell.change("Not Changed") { $0.choices.set(kinds, chosen: isChosen) }
            for kind in kinds where unsaved[kind] == isChosen { unsaved[kind] = nil }
        }
    }
}

extension PatternKind {
    /// `Speed of light`.
    package var heading: String {
        name.prefix(1).uppercased() + name.dropFirst().map { $0 == "-" ? " " : $0 }
    }

    package var blurb: String { "\(summary). About every \(TimeFormat.span(meanWait)) for one account." }
}
