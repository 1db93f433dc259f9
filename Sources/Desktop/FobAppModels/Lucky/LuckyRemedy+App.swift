import FobLucky

extension LuckyRemedy: AppRemedy {
    package var appAdvice: String {
        switch self {
        case .listKinds: "The lucky codes are listed under Kinds."
        case .chooseKinds: "Choose some under Kinds."
        }
    }
}
