import FobLinux
import FobText

/// Runs `work`, and logs its error instead of throwing it.
func loggingErrors(_ work: () throws -> Void) {
    do { try work() } catch { logWarning(Failure(error).message) }
}

/// Logs why no notification appears, if `FOB_AGENT_VERBOSE` is set.
///
/// This is off by default, because the time of such a line tells whoever reads the log that a current code is lucky.
func logIfVerbose(_ message: Message) {
    if Environment.current["FOB_AGENT_VERBOSE"] != nil { logWarning(message) }
}
