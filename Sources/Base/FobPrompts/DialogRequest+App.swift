import FobLinux
import FobOTP
import FobText
import FobUnicode

/// How the command line borrows the app's dialogs: a question in JSON goes to `fob-app`, and its answer comes back.
extension DialogRequest {
    package static let appArgument = "--ask"

    package func showInApp(until withdrawal: Cancellation = Cancellation()) throws -> Answer? {
        try Self.answer(to: json, until: withdrawal)
    }

    /// Shows it, and does not wait.
    package func showInAppWithoutWaiting() throws { try Self.app().detach(input: json.text) }

    /// The texts of the QR codes that the user shows to the camera.
    package static func scanWithCamera() throws -> [String] {
        guard case .text(let texts) = try answer(to: .null, until: Cancellation()) else {
            throw Failure("Nothing was scanned, so nothing was added.")
        }
        return TextFile.lines(texts.revealText())
    }

    /// `nil` asks for the camera.
    package init?(json: JSON) {
        guard json != .null else { return nil }
        let words = json["words"].items.map(\.string)
        let forms: [String: Kind] = [
            "confirmation": .confirmation(words.joined()), "hidden": .password, "wait": .progress,
            "choice": .choice(words),
            "consent": .consent(ConsentRequest(json: json["words"])),
        ]
        self.init(forms[json["form"].string] ?? .notice, json["title"].string, json["text"].string)
        extraButtonLabel = json["escape"].string.nonBlank
    }

    private var json: JSON {
        let (name, words): (String, any JSONRepresentable) =
            switch kind {
            case .notice: ("notice", JSON.null)
            case .confirmation(let word), .destructiveConfirmation(let word): ("confirmation", [word])
            case .password: ("hidden", JSON.null)
            case .progress: ("wait", JSON.null)
            case .choice(let options): ("choice", options)
            case .consent(let consent): ("consent", consent)
            }
        return ["form": name, "words": words, "title": title, "text": text, "escape": extraButtonLabel]
    }

    private static func app() throws -> Subprocess {
        try Subprocess(ThisProcess.sibling("fob-app"), appArgument)
    }

    private static func answer(to request: JSON, until withdrawal: Cancellation) throws -> Answer? {
        let app = try app()
        guard
            let reply = try? app.output(
                input: Array(request.text.utf8), limit: 16 << 20, timeout: 3600, until: withdrawal)
        else {
            if withdrawal.isCancelled { return nil }
            throw Failure("No window could be opened to ask in. Run this from your desktop.", code: .locked)
        }
        let rest = reply[1..<max(1, reply.count)]
        return reply.isEmpty
            ? nil
            : reply == Answer.extraButton.encoded
                ? .extraButton
                : reply[0..<1] == Secret("T".utf8) ? .text(rest) : Int(rest.revealText()).map(Answer.index)
    }
}

extension DialogRequest.Answer {
    package var encoded: Secret {
        .build {
            switch self {
            case .text(let text):
                $0.append("T")
                $0.append(text)
            case .index(let place): $0.append("P\(place)")
            case .extraButton: $0.append("E")
            }
        }
    }
}
