import FobCommands

// The commands that need other apps' formats. `fob` runs this in its place, and so starts without their libraries.

Fob.main(implementing: [
    CommandHandler(.add, run: add), CommandHandler(.import, run: importFiles),
    CommandHandler(.export, run: export),
    CommandHandler(.qr, run: drawQRCode), CommandHandler(.open, run: open),
    CommandHandler(.keyAdd, run: addToKeys),
])
