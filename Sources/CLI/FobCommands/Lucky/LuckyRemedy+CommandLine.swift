import FobLucky
import FobTerminal

extension LuckyRemedy: CommandLineRemedy {
    package var commandLineAdvice: String {
        switch self {
        case .listKinds: "Run 'fob kinds' to see which kinds are chosen."
        case .chooseKinds: "Choose some with 'fob kinds on'."
        }
    }
}
