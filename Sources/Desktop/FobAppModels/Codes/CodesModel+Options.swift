import FobAccounts
import FobCodeList
import FobSession

extension CodesModel {
    /// The period of nearly every account. These share one countdown, and the others have their own.
    package static let commonPeriod: UInt64 = 30

    package var secondsLeftInCommonPeriod: UInt64 { Self.commonPeriod - controller.now % Self.commonPeriod }

    package var isCommonPeriodEnding: Bool {
        Code.isAboutToExpire(secondsLeft: secondsLeftInCommonPeriod, ofPeriod: Self.commonPeriod)
    }

    package var order: ListOrder { controller.accountIndex.settings.listOrder }

    package var isCompact: Bool { controller.device[.compactList] == "on" }

    package func setOrder(_ order: ListOrder) async {
        await save(.sort, order.rawValue)
        list.select(0)
    }

    package func setCompact(_ isCompact: Bool) async { await save(.compactList, isCompact ? "on" : "off") }

    private func save(_ setting: Setting, _ value: String) async {
        await controller.attempt("Could Not Save Setting") { try $0.set(setting, to: value) }
    }
}

extension ListOrder {
    package var menuTitle: String {
        switch self {
        case .manual: "Manual Order"
        case .name: "Sort by Name"
        case .recent: "Sort by Recent Use"
        }
    }
}
