import FobLucky

extension LuckyRemedy: AppRemedy {
    package var appAdvice: String {
        switch self {
        case .listKinds: "The lucky codes are listed in Kinds."
        case .chooseKinds: "Turn some on in Kinds."
        }
    }
}
