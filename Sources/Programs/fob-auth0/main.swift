import FobCommands

// `fob` runs this program for the commands that need HTTP and phone numbers, so that it need not load those libraries.
Fob.main(implementing: [
    CommandHandler(.auth0, run: listLogins),
    CommandHandler(.auth0Login, run: logIn),
    CommandHandler(.auth0Logout, run: logOut),
    CommandHandler(.auth0Methods) { try $0.withTenant(listMethods) },
    CommandHandler(.auth0Enroll, run: enroll),
    CommandHandler(.auth0Rename) { try $0.withTenant(renameMethod) },
    CommandHandler(.auth0Remove) { try $0.withTenant(removeMethod) },
    CommandHandler(.auth0RecoveryCodes, run: showRecoveryCodes),
    CommandHandler(.auth0EraseRecoveryCode, run: eraseRecoveryCode),
    CommandHandler(.auth0Sandbox, run: runSandbox),
])
