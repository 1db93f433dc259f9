internal import CFobArgon2
internal import CFobOpenSSL
import FobText

/// A way to turn a password into a 32-byte key. Its cost comes from a file, so making one checks the limits.
struct KeyDerivation {
    let derive: (_ password: [UInt8]) throws -> [UInt8]

    private static let memoryLimit = 1 << 30

    static func pbkdf2(_ hash: Hash, salt: [UInt8], iterations: Int?) throws -> KeyDerivation {
        let iterations = try checked(iterations, "PBKDF2 iterations", limit: 10_000_000)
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
        let (r, p) = try (checked(r, "scrypt blocks", limit: 1024), checked(p, "scrypt lanes", limit: 16))
        let n = try checked(n, "scrypt cost", limit: memoryLimit / 128 / r)
        return KeyDerivation { password in
            try output { key in
                let text = password.map(CChar.init(truncatingIfNeeded:))
                return EVP_PBE_scrypt(
                    text, text.count, salt, salt.count, UInt64(n), UInt64(r), UInt64(p),
                    UInt64(2 * memoryLimit), &key, 32) == 1
            }
        }
    }

    /// Argon2id, or Argon2d for KeePass. The limit on passes is 64 GiB of work, about a minute.
    static func argon2(
        salt: [UInt8], kibibytes: Int?, passes: Int?, lanes: Int?, isD: Bool = false, version: UInt32 = 0x13
    ) throws -> KeyDerivation {
        let kibibytes = try checked(kibibytes, "KiB of memory for Argon2", limit: memoryLimit >> 10)
        let passes = try checked(passes, "Argon2 passes", limit: (64 << 20) / max(1024, kibibytes))
        let lanes = try checked(lanes, "Argon2 lanes", limit: 256)
        return KeyDerivation { password in
            try output { key in
                argon2_hash(
                    UInt32(passes), UInt32(kibibytes), UInt32(lanes), password, password.count, salt,
                    salt.count, &key, 32,
                    nil, 0, isD ? Argon2_d : Argon2_id, version) == 0
            }
        }
    }

    /// KeePass's AES-KDF: each half of the input is encrypted `rounds` times.
    static func aesRounds(seed: [UInt8], rounds: Int?) throws -> KeyDerivation {
        let rounds = try checked(rounds, "AES rounds", limit: 1_000_000_000)
        return KeyDerivation { input in
            try Hash.sha256.of(
                [input.prefix(16), input.suffix(16)].flatMap { half in
                    // CBC over zeros encrypts its last block again and again, without a call for each round.
                    var block = Array(half)
                    for done in stride(from: 0, to: rounds, by: 65_536) {
                        let zeros = [UInt8](repeating: 0, count: 16 * min(65_536, rounds - done))
                        guard let chain = Cipher.encryptCBCUnpadded(zeros, key: seed, iv: block) else {
                            throw impossible
                        }
                        // Without `Array`, this would be the `suffix` that walks the whole chain.
                        block = Array(chain.suffix(16))
                    }
                    return block
                })
        }
    }

    private static var impossible: ImportFileError {
        .damaged("its key derivation cannot be run, or memory is short")
    }

    private static func checked(_ value: Int?, _ name: String, limit: Int) throws -> Int {
        guard let value, value > 0 else {
            throw ImportFileError.damaged("its number of \(name) is missing or wrong")
        }
        guard value <= limit else {
            throw ImportFileError.pastLimit(
                "demands \(value.withThousandsSeparators) \(name)", limit: limit.withThousandsSeparators)
        }
        return value
    }

    private static func output(_ fill: (inout [UInt8]) -> Bool) throws -> [UInt8] {
        var key = [UInt8](repeating: 0, count: 32)
        guard fill(&key) else { throw impossible }
        return key
    }
}
