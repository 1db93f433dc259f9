import FobCommands

Fob.main()
