import FobLinux
import FobOTP
import FobScan
import FobText

// Reads the QR codes of the picture on standard input, or with "screen", of the screen, and prints them as JSON.
// "permission" says whether screenshots are allowed, and "forget-permission" makes the desktop ask again.
// It is a program of its own so that image decoders never share a process with a vault's key, and so that a
// server needs none of them.

/// Scans again, more thoroughly each time, until it finds a QR code with an account link.
func texts(in image: GrayImage) -> JSON {
    ["texts": image.qrTexts { !OTPAuthComponents.linkStarts(in: Array($0.utf8)[...]).isEmpty }]
}

func answer(_ command: String?) throws -> JSON {
    try ThisProcess.harden()
    switch command {
    case "screen": return try texts(in: .screen(environment: .current))
    case "permission": return ["allowed": ThisProcess.whileInspectable { ScreenshotPortal.isAllowed }]
    case "forget-permission":
        ScreenshotPortal.forgetPermission()
        return [:]
    default:
        return try texts(
            in: GrayImage(
                decoding: FileDescriptor.standardInput.readAll(limit: GrayImage.fileSizeLimit).revealBytes()))
    }
}

let result: JSON
do {
    result = try answer(CommandLine.arguments.dropFirst().first)
} catch {
    result = ["error": Failure(error).description]
}
try? FileDescriptor.standardOutput.write(result.text + "\n")
