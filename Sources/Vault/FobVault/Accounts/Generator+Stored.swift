import FobOTP

extension Generator {
    /// The secret and its parameters as one field, so that a merge cannot mix one device's secret with
    /// another's parameters.
    ///
    /// The counter is left out, so equal values mean the same account.
    var stored: Secret {
        .build { output in
            output.append(sized: kind.rawValue)
            output.append(sized: algorithm.rawValue)
            output.append(UInt8(clamping: digits))
            output.append(bigEndian: period ?? 0)
            output.append(sized: secret)
            output.append(sized: pin ?? Secret([]))
        }
    }

    init(stored: Secret, counter: UInt64) throws {
        var reader = ByteReader(stored)
        guard let kind = Kind(rawValue: try reader.text()),
            let algorithm = Algorithm(rawValue: try reader.text())
        else { throw OTPError.unsupportedType }
        var parameters = try GeneratorParameters(kind: kind)
        parameters.algorithm = algorithm
        parameters.digits = Int(try reader.number(UInt8.self))
        parameters.period = try reader.number(UInt64.self)
        parameters.counter = counter
        let secret = try reader.sized()
        parameters.pin = try reader.sized()
        self = try parameters.generator(secret: secret)
        // Codes would be wrong if this release ignored a parameter, either an unknown one or one that the
        // kind fixes.
        let hasUnknownParameters = !reader.isAtEnd
        let usesStoredParameters =
            self.algorithm == algorithm && digits == parameters.digits && (period ?? 0) == parameters.period
        guard !hasUnknownParameters, usesStoredParameters else {
            throw OTPError.unsupportedType
        }
    }

    package func with(counter: UInt64) -> Generator {
        var parameters = GeneratorParameters(self)
        parameters.counter = counter
        return (try? parameters.generator(secret: secret)) ?? self
    }
}
