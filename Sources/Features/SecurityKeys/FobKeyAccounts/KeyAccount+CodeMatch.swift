import FobAccounts
import FobHardware
import FobLinux
import FobText

extension KeyAccount {
    /// How many time steps are searched in each direction. The key calculates each code, and may need a touch for each.
    private var maximumDriftSteps: Int { needsTouch ? 1 : 120 }

    /// Finds the nearest time step at which the key gives `code`, and throws if there is none.
    package func verdict(on code: String, at time: UnixTime, askForTouch: @escaping @Sendable () -> Void)
        throws
        -> CodeVerdict
    {
        guard let period = credential.period, period > 0 else {
            throw Failure(
                "\(label) is a counter-based account on a key, which cannot look ahead without using up its codes.",
                remedy: KeyOperationRemedy.enterCodesInARow
            )
        }
        let wanted = code.filter { !$0.isWhitespace }.uppercased()
        for offset in [0] + (1...maximumDriftSteps).flatMap({ [-$0, $0] }) {
            guard let step = UInt64(exactly: Int(time / period) + offset) else { continue }
            // The period comes from the account's name on the key, so it can be any number.
            let (start, didOverflow) = step.multipliedReportingOverflow(by: period)
            guard !didOverflow else { continue }
            let calculated = try key.calculate(
                credential, at: start, isKnownToNeedTouch: needsTouch, askForTouch: askForTouch)
            guard calculated.text == wanted else { continue }
            return CodeVerdict(CodeMatch(step: step, steps: offset, among: 1_000_000), period: period)
        }
        throw Failure.noSuchCode(within: UInt64(maximumDriftSteps), period: period)
    }
}
