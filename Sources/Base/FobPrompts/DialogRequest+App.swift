import FobLinux
import FobOTP
import FobText
import FobUnicode

/// Programs without a window show dialogs by running `fob-app`. It reads a request in JSON, and prints the answer.
extension DialogRequest {
    package static let appArgument = "--ask"
    /// This follows ``appArgument`` if more questions will come.
    package static let conversationArgument = "--stay-open"

    static let noDialog = Failure(
        "No dialog could be opened.", code: .locked, remedy: PromptRemedy.useDesktop)

    package func showInApp(until dismissal: Cancellation = Cancellation()) throws -> Answer? {
        guard let conversation else { return try Self.answer(to: json, until: dismissal) }
        try conversation.run(
            in: Subprocess(.app, Self.appArgument, Self.conversationArgument), until: dismissal)
        return nil
    }

    /// Shows the dialog, and does not wait.
    package func showInAppWithoutWaiting() throws { try Self.app().detach(input: json.text) }

    /// The texts of the QR codes that the user shows to the camera.
    package static func scanWithCamera() throws -> [String] {
        guard case .text(let texts) = try answer(to: .null, until: Cancellation()) else {
            throw Failure("Nothing was scanned, so nothing was added.")
        }
        return TextFile.lines(texts.revealText())
    }

    /// Reads the request that `fob-app` was given. Returns `nil` for `null`, which asks for the camera.
    package init?(json: JSON) {
        guard json != .null else { return nil }
        let words = json["words"].items.map(\.string)
        let kind: Kind =
            switch json["form"].string {
            case "confirmation": .confirmation(words.joined())
            case "hidden": .password
            case "wait": .progress
            case "choice": .choice(words)
            case "consent": .consent(ConsentRequest(json: json["words"]))
            default: .notice
            }
        self.init(kind, json["title"].string, json["text"].string)
        extraButtonLabel = json["escape"].string.nonBlank
    }

    var json: JSON {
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
        try Subprocess(.app, appArgument)
    }

    private static func answer(to request: JSON, until dismissal: Cancellation) throws -> Answer? {
        let app = try app()
        guard
            let reply = try? app.output(
                input: Array(request.text.utf8), limit: 16 << 20, timeout: 3600, until: dismissal)
        else {
            if dismissal.isCancelled { return nil }
            throw noDialog
        }
        return Answer(decoding: reply)
    }
}

extension DialogRequest.Answer {
    /// Returns `nil` for the empty output of a canceled dialog, and for anything else that is not an answer.
    init?(decoding output: Secret) {
        guard !output.isEmpty else { return nil }
        let payload = output[1..<output.count]
        switch output[0..<1].revealText() {
        case "T": self = .text(payload)
        case "E" where payload.isEmpty: self = .extraButton
        case "P":
            guard let index = Int(payload.revealText()) else { return nil }
            self = .index(index)
        default: return nil
        }
    }

    /// The answer as `fob-app` prints it: a letter for its case, and then its value.
    package var encoded: Secret {
        .build {
            switch self {
            case .text(let text):
                $0.append("T")
                $0.append(text)
            case .index(let index): $0.append("P\(index)")
            case .extraButton: $0.append("E")
            }
        }
    }
}
