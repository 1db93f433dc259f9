import FobCommands

// This program runs the commands that need other apps' formats. `fob` replaces itself with it for those commands, so
// that `fob` can start without loading their libraries.

Fob.main(implementing: [
    CommandHandler(.add, run: add), CommandHandler(.import, run: importFiles),
    CommandHandler(.export, run: export),
    CommandHandler(.qr, run: drawQRCode), CommandHandler(.open, run: open),
    CommandHandler(.keyAdd, run: addToKeys),
])
