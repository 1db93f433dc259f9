import FobLucky

extension PatternKind {
    /// The few characters on the kind's medal.
    package var symbol: String { Self.symbols[name] ?? String(title.prefix(1)) }

    private static let symbols = [
        "pi": "π", "e": "e", "phi": "φ", "root-two": "√2", "apery": "ζ", "euler-gamma": "γ",
        "speed-of-light": "c", "planck": "h", "avogadro": "mol", "gravitation": "G", "elementary-charge": "q",
        "boltzmann": "k", "fine-structure": "α", "vacuum-permittivity": "ε₀", "counting": "123",
        "countdown": "321", "units": "1", "hundred-thousands": "10⁵", "tens": "10", "sextuples": "×6",
        "quints": "×5", "near-counting": "12?", "repeated-twos": "ab", "palindrome": "aba",
        "repeated-threes": "abc", "repeated-fours": "4+4", "near-sextuples": "5+1", "quads": "×4",
        "trips": "×3",
    ]
}
