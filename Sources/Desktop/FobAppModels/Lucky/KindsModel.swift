import FobCodeList
import FobLinux
import FobLucky
import Observation

/// The switches that turn kinds of lucky code on and off.
@MainActor @Observable package final class KindsModel {
    package var grouping = PatternKind.Grouping.tier
    private var unsaved: [PatternKind: Bool] = [:]
    private let controller: VaultController
    private let saveQueue = SerialTaskQueue()

    init(controller: VaultController) { self.controller = controller }

    package var groups: [(title: String, toggleTitle: String, kinds: [PatternKind])] {
        switch grouping {
        case .tier: Rarity.allCases.map { ($0.title, "All \($0.rawValue) kinds", $0.kinds) }
        case .family: grouping.groups.map { ($0.title, $0.toggleTitle, $0.kinds) }
        }
    }

    package func areChosen(_ kinds: [PatternKind]) -> Bool {
        kinds.allSatisfy { unsaved[$0] ?? controller.accountIndex.luckyPreferences.isChosen($0) }
    }

    @discardableResult
    package func set(_ kinds: [PatternKind], chosen isChosen: Bool) -> Task<Void, Never> {
        for kind in kinds { unsaved[kind] = isChosen }
        return saveQueue.enqueue { [self] in
            await controller.updateRecords("Could Not Save Setting") {
                $0.luckyPreferences.set(kinds, chosen: isChosen)
            }
            for kind in kinds where unsaved[kind] == isChosen { unsaved[kind] = nil }
        }
    }
}

extension PatternKind {
    /// The pattern, and how often it occurs.
    package var explanation: String {
        "\(summary). About every \(TimeFormat.duration(meanWait)) for one account."
    }
}
