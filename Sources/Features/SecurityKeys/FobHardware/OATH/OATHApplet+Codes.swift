import FobOTP
import FobText

/// Turning the key's calculations into codes.
extension OATHApplet {
    /// - Parameter result: The account's part of CALCULATE ALL, if the key answered that.
    func reading(of credential: OATHCredential, from result: OATHCalculation?, at time: UInt64)
        throws(KeyError)
        -> OATHReading
    {
        func reading(_ state: OATHReading.State, digits: Int?) -> OATHReading {
            let possibleDigits = digits.flatMap { OATHCalculation.possibleDigits.contains($0) ? $0 : nil }
            return OATHReading(
                credential: credential, state: state, digits: credential.isSteam ? 5 : possibleDigits)
        }
        guard let period = credential.period else { return reading(.counterBased, digits: result?.digits) }
        guard period > 0, result?.tag != OATHTag.counterBased else {
            return reading(.damaged, digits: result?.digits)
        }
        guard result?.tag != OATHTag.needsTouch else { return reading(.needsTouch, digits: result?.digits) }
        // CALCULATE ALL used the default period and truncated its results, so other accounts are asked again.
        let canUseResult = period == OATHCredential.defaultPeriod && !credential.isSteam
        if canUseResult, let text = result?.text(isSteam: false) {
            let code = OATHCode(text: text, validity: Self.validity(at: time, period: period))
            return reading(.code(code), digits: result?.digits)
        }
        do {
            let calculated = try code(of: credential, at: time)
            return reading(.code(calculated.code), digits: calculated.digits)
        } catch .touchTimedOut {
            return reading(.needsTouch, digits: nil)
        } catch .damagedCredential, .malformedReply, .refused, .noSuchCredential {
            return reading(.damaged, digits: nil)
        }
    }

    func code(of credential: OATHCredential, at time: UInt64) throws(KeyError) -> (
        code: OATHCode, digits: Int
    ) {
        guard credential.period != 0 else { throw .damagedCredential }
        let challenge = credential.period.map { (time / $0).bigEndianBytes } ?? []
        // A key truncates to decimal digits, but a Steam code needs the whole HMAC.
        let result = try calculate(credential.id, challenge, truncating: !credential.isSteam)
        guard let text = result.text(isSteam: credential.isSteam) else { throw .damagedCredential }
        let validity = credential.period.map { Self.validity(at: time, period: $0) }
        return (OATHCode(text: text, validity: validity), result.digits)
    }

    private static func validity(at time: UInt64, period: UInt64) -> Range<UInt64> {
        let start = time - time % period
        return start..<start.addingSaturating(period)
    }
}
