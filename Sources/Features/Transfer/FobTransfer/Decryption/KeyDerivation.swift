internal import CFobArgon2
internal import CFobOpenSSL
import FobText

/// A way to turn a password into a 32-byte key.
///
/// The costs come from an untrusted file, so each factory checks them against limits.
struct KeyDerivation {
    let derive: (_ password: [UInt8]) throws -> [UInt8]

    private static let memoryLimit = 1 << 30

    static func pbkdf2(_ hash: Hash, salt: [UInt8], iterations: Int?) throws -> KeyDerivation {
        let iterations = try checked(iterations, .pbkdf2Iterations, limit: 10_000_000)
        return KeyDerivation { password in
            try output { key in
                let text = password.map(CChar.init(truncatingIfNeeded:))
                return PKCS5_PBKDF2_HMAC(
                    text, Int32(text.count), salt, Int32(salt.count), Int32(iterations), hash.digest, 32, &key
                ) == 1
            }
        }
    }

    static func scrypt(salt: [UInt8], n: Int?, r: Int?, p: Int?) throws -> KeyDerivation {
        let r = try checked(r, .scryptBlockSize, limit: 1024)
        let p = try checked(p, .scryptLanes, limit: 16)
        let n = try checked(n, .scryptCost, limit: memoryLimit / 128 / r)
        return KeyDerivation { password in
            try output { key in
                let text = password.map(CChar.init(truncatingIfNeeded:))
                return EVP_PBE_scrypt(
                    text, text.count, salt, salt.count, UInt64(n), UInt64(r), UInt64(p),
                    UInt64(2 * memoryLimit), &key, 32) == 1
            }
        }
    }

    /// Argon2id, or Argon2d for KeePass. All passes together may cover 64 GiB, which takes about a minute.
    static func argon2(
        salt: [UInt8], kibibytes: Int?, passes: Int?, lanes: Int?, isArgon2d: Bool = false,
        version: UInt32 = 0x13
    ) throws -> KeyDerivation {
        let kibibytes = try checked(kibibytes, .argon2Memory, limit: memoryLimit >> 10)
        let passes = try checked(passes, .argon2Passes, limit: (64 << 20) / max(1024, kibibytes))
        let lanes = try checked(lanes, .argon2Lanes, limit: 256)
        return KeyDerivation { password in
            try output { key in
                argon2_hash(
                    UInt32(passes), UInt32(kibibytes), UInt32(lanes), password, password.count, salt,
                    salt.count, &key, 32,
                    nil, 0, isArgon2d ? Argon2_d : Argon2_id, version) == 0
            }
        }
    }

    /// KeePass's AES-KDF, which encrypts each half of its input `rounds` times and hashes the result.
    static func aesRounds(seed: [UInt8], rounds: Int?) throws -> KeyDerivation {
        let rounds = try checked(rounds, .aesRounds, limit: 1_000_000_000)
        return KeyDerivation { input in
            let firstHalf = try encrypt(Array(input.prefix(16)), times: rounds, key: seed)
            let secondHalf = try encrypt(Array(input.suffix(16)), times: rounds, key: seed)
            return try Hash.sha256.of(firstHalf + secondHalf)
        }
    }

    private static func encrypt(_ block: [UInt8], times rounds: Int, key: [UInt8]) throws -> [UInt8] {
        // CBC over zeros encrypts its previous block again and again, which saves a call to OpenSSL for each round.
        let roundsPerCall = 65_536
        var block = block
        for done in stride(from: 0, to: rounds, by: roundsPerCall) {
            let zeros = [UInt8](repeating: 0, count: 16 * min(roundsPerCall, rounds - done))
            guard let chain = Cipher.encryptCBCUnpadded(zeros, key: key, iv: block) else { throw cannotRun }
            // Without `Array`, Swift would choose the `suffix` of `Sequence`, which walks the whole chain.
            block = Array(chain.suffix(16))
        }
        return block
    }

    private static let cannotRun = ImportFileError.damaged(
        "Its key derivation cannot be run, or there is not enough memory.")

    private static func checked(_ value: Int?, _ parameter: Parameter, limit: Int) throws -> Int {
        guard let value, value > 0 else {
            throw ImportFileError.damaged("The setting '\(parameter.label)' is missing or not valid.")
        }
        guard value <= limit else {
            throw ImportFileError(remedy: .exportWithLighterEncryption) {
                "\($0) sets '\(parameter.label)' to \(value.withThousandsSeparators), and the limit is \(limit.withThousandsSeparators)."
            }
        }
        return value
    }

    private static func output(_ fill: (inout [UInt8]) -> Bool) throws -> [UInt8] {
        var key = [UInt8](repeating: 0, count: 32)
        guard fill(&key) else { throw cannotRun }
        return key
    }

    private enum Parameter {
        case pbkdf2Iterations, scryptBlockSize, scryptLanes, scryptCost
        case argon2Memory, argon2Passes, argon2Lanes, aesRounds

        var label: String {
            switch self {
            case .pbkdf2Iterations: "PBKDF2 iterations"
            case .scryptBlockSize: "scrypt block size"
            case .scryptLanes: "scrypt lanes"
            case .scryptCost: "scrypt cost"
            case .argon2Memory: "Argon2 memory in KiB"
            case .argon2Passes: "Argon2 passes"
            case .argon2Lanes: "Argon2 lanes"
            case .aesRounds: "AES rounds"
            }
        }
    }
}
