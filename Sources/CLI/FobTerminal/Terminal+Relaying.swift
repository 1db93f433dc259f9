import FobOTP
import FobText

extension Terminal {
    /// Asks another program's question as that program wrote it. The answer is typed after the last line.
    package func relay(_ lines: [String], hidingAnswer: Bool) throws -> Secret {
        for line in lines.dropLast() { tell(Message(line)) }
        return try readLine(prompt: lines.last ?? "", isHidden: hidingAnswer)
    }
}
