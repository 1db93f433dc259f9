import FobCommands

// The commands that need HTTP and phone numbers. `fob` runs this in its place.
Fob.main(implementing: [
    CommandHandler(.auth0, run: listLogins), CommandHandler(.auth0Login, run: logIn),
    CommandHandler(.auth0Logout, run: logOut),
    CommandHandler(.auth0RecoveryCodes, run: showRecoveryCodes),
    CommandHandler(.auth0Methods) { try $0.withAccount(listMethods) },
    CommandHandler(.auth0Rename) { try $0.withAccount(rename) },
    CommandHandler(.auth0Remove) { try $0.withAccount(remove) },
    CommandHandler(.auth0EraseRecoveryCode, run: eraseRecoveryCode),
    CommandHandler(.auth0Enroll, run: enrol),
    CommandHandler(.auth0Sandbox, run: runSandbox),
])
