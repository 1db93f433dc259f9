import FobHTTPServer
import FobTerminal

extension LoopbackServerRemedy: CommandLineRemedy {
    package var commandLineAdvice: String {
        "Close the program that is using it, or choose another port with --port."
    }
}
