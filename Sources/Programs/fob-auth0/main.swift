import FobCommands

// The commands that need HTTP and phone numbers. `fob` runs this in its place.
Fob.main(implementing: [
    Action(.auth0, run: listLogins), Action(.auth0Login, run: logIn), Action(.auth0Logout, run: logOut),
    Action(.auth0Codes, run: showRecoveryCodes),
    Action(.auth0Methods) { try $0.withAccount(listMethods) },
    Action(.auth0Rename) { try $0.withAccount(rename) },
    Action(.auth0Remove) { try $0.withAccount(remove) }, Action(.auth0EraseCode, run: eraseRecoveryCode),
    Action(.auth0Enroll, run: enrol),
    Action(.auth0Sandbox, run: runSandbox),
])
