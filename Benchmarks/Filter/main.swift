import FobCodeList
import FobLinux
import FobOTP
import FobText
import FobUnicode
import FobVault

// Prints the milliseconds that each keystroke takes to filter the links on standard input, and fill a window's rows.

var records = Records()
let links = TextFile.lines(try FileDescriptor.standardInput.readAll(limit: 1 << 24).revealText().trimmed)
_ = try records.add(links.map { try AccountDetails(OTPAuthURI(parsing: $0)) }, at: 0)
var list = CodeList()
list.load(AccountIndex(records))
for text in CommandLine.arguments.dropFirst() {
    let start = WallClock.uptime
    list.filter = text
    let rows = (0..<12).compactMap { list.row(at: $0, now: 1_700_000_000) }
    try FileDescriptor.standardOutput.write("\((WallClock.uptime - start) * 1000) \(rows.count)\n")
}
