import FobCodeList
import FobLinux
import FobLucky
import Observation

/// The switches that choose kinds.
@MainActor @Observable package final class KindsScreen {
    package var grouping = Kind.Grouping.tier
    private var unsaved: [Kind: Bool] = [:]
    private let shell: Shell
    private let saves = Turns()

    init(shell: Shell) { self.shell = shell }

    package func areChosen(_ kinds: [Kind]) -> Bool {
        kinds.allSatisfy { unsaved[$0] ?? shell.catalogue.choices.includes($0) }
    }

    @discardableResult
    package func set(_ kinds: [Kind], chosen isChosen: Bool) -> Task<Void, Never> {
        for kind in kinds { unsaved[kind] = isChosen }
        return saves.take { [self] in
            await shell.change("Not Changed") { $0.choices.set(kinds, chosen: isChosen) }
            for kind in kinds where unsaved[kind] == isChosen { unsaved[kind] = nil }
        }
    }
}

extension Kind {
    /// `Speed of light`.
    package var heading: String {
        name.prefix(1).uppercased() + name.dropFirst().map { $0 == "-" ? " " : $0 }
    }

    package var blurb: String { "\(summary). About every \(TimeText.span(meanWait)) for one account." }
}
