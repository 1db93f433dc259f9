import FobLinux

extension AuthenticationRequest {
    /// Checks a site's options as a sign-in would, but begins none. It blocks while it looks up related origins.
    package init(checking reader: OptionReader, from caller: Caller) throws {
        let options = try PublicKeyCredentialRequestOptions(reader)
        self = try AuthenticationCeremony(options, from: caller, until: Cancellation()).request
    }
}
