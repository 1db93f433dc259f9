/// What the user must do with a security key while Fob waits.
enum KeyInstruction {
    case connect
    case select
    case touch
    case touchAgain
    case holdOnReader

    /// The title of a dialog.
    var title: String {
        switch self {
        case .connect: "Plug In or Tap Your Security Key"
        case .select: "Touch the Security Key to Use"
        case .touch: "Touch Your Security Key"
        case .touchAgain: "Touch Your Security Key Again"
        case .holdOnReader: "Hold Your Key on the Reader"
        }
    }

    /// A line for a script's standard error.
    var line: String {
        switch self {
        case .connect: "Plug in or tap your security key."
        case .select: "Touch the security key to use."
        case .touch: "Touch your security key."
        case .touchAgain: "Touch your security key again."
        case .holdOnReader: "Hold your key on the reader."
        }
    }
}
