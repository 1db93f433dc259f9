import FobCommands

// The commands that need other apps' formats. `fob` runs this in its place, and so starts without their libraries.

Fob.main(implementing: [
    Action(.add, run: add), Action(.import, run: importFiles), Action(.export, run: export),
    Action(.qr, run: drawQRCode), Action(.open, run: open), Action(.keyAdd, run: addToKeys),
])
