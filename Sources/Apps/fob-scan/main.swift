import FobOTP
import FobScan
import FobSupport

// Reads the QR codes of the picture on standard input, or with "screen", of the screen, and prints them as JSON.
// It is a program of its own so that image decoders never share a process with a vault's key, and so that a
// server needs none of them.

let result: JSON
do {
    try ThisProcess.harden()
    let image =
        try CommandLine.arguments.dropFirst() == ["screen"]
        ? GreyImage.screen(environment: .current)
        : GreyImage(decoding: Descriptor.standardInput.readAll(limit: GreyImage.fileLimit).revealBytes())
    result = ["texts": image.qrTexts { !URIParts.linkStarts(in: Array($0.utf8)[...]).isEmpty }]
} catch {
    result = ["error": Failure(error).description]
}
try? Descriptor.standardOutput.write(result.text + "\n")
