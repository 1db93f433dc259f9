import FobText

/// What the user can do to get a file that Fob can import.
package enum ImportFileRemedy: Remedy {
    case exportAgain
    case exportLess
    case exportAsXML
    case useAESOrExportAsXML
    case exportWithLighterEncryption
    case getFileWithPassword
    case getFileWithAES
    case getFileWithSharedKey
    case removeTextAroundJSON
    case exportFromAegisWithPassword
    case exportFromOTPClientAsAegis
    case addWriteAheadLog
    case checkItIsTheRightFile
    case checkGPG
    case installGPG
    case useBetterPicture
    case askForSetupKey
    case exportAsPasswordProtected
    case exportAsPlainJSON
    case checkKeyFile
    case checkPassword
    case unpack
    case saveAsText
    case saveAsCSVOrText
    case convertToKDBX
    case exportInAnotherFormat
    case exportAsCSV
    case exportAs1PUXOrCSV
    case useStoken
    case importThroughAegis
    case importDecryptedTokens
    case addAuthyPeriod
    case addAuthyDigitsAndPeriod
    case importScreenshots
    case importZIPExport
    case tryAnotherCopy
    case addSteamManifest
    case useTransferAccounts
    case labelSecret
    case labelParameters
    case labelAsHex

    package var advice: String {
        switch self {
        case .exportAgain: "Export it again."
        case .exportLess: "Export less at a time."
        case .exportAsXML: "Export it as XML."
        case .useAESOrExportAsXML: "Change it to AES, or export it as XML."
        case .exportWithLighterEncryption: "Export it with lighter encryption settings."
        case .getFileWithPassword:
            "Get one with a password from the manufacturer, or make one with pskc2pskc."
        case .getFileWithAES: "Get one with AES from the manufacturer, or make one with pskc2pskc."
        case .getFileWithSharedKey: "Ask the manufacturer for one with a shared key."
        case .removeTextAroundJSON: "Remove that text, and import it again."
        case .exportFromAegisWithPassword: "Export it from Aegis with a password."
        case .exportFromOTPClientAsAegis: "Export it from OTPClient in Aegis's format."
        case .addWriteAheadLog: "If it is from one of those, put its -wal file beside it."
        case .checkItIsTheRightFile: "Check that it is the right file."
        case .checkGPG: "Check that gpg can decrypt it."
        case .installGPG: "Install gnupg."
        case .useBetterPicture: "Try a larger or sharper picture of it."
        case .askForSetupKey: "Ask the site for a QR code or setup key for an authenticator app."
        case .exportAsPasswordProtected: "Export it again as password-protected."
        case .exportAsPlainJSON: "Export it as plain JSON."
        case .checkKeyFile: "Check the key file too."
        case .checkPassword: "Check the password."
        case .unpack: "Unpack it, and import what is in it."
        case .saveAsText: "Save it as plain text, or import screenshots of its QR codes."
        case .saveAsCSVOrText: "Save it as CSV or plain text."
        case .convertToKDBX: "Convert it to KDBX with KeePassXC."
        case .exportInAnotherFormat: "Export your codes in another format."
        case .exportAsCSV: "Export it as CSV."
        case .exportAs1PUXOrCSV: "Export it as 1PUX or CSV."
        case .useStoken: "Use stoken for it."
        case .importThroughAegis: "Import it into Aegis, and then import Aegis's export."
        case .importDecryptedTokens: "Import the decrypted_tokens.json that its tool makes from it."
        case .addAuthyPeriod: #"If it is one of Authy's own, add "period": 10 to its entry."#
        case .addAuthyDigitsAndPeriod:
            #"If it is from Authy, add "digits": 7, "period": 10 to each entry that has 7 digits there."#
        case .importScreenshots: "Have that app show each account's QR code, and import screenshots."
        case .importZIPExport: "Import that app's ZIP export instead."
        case .tryAnotherCopy: "Try another copy."
        case .addSteamManifest: "Put the manifest.json that lists it in the same folder."
        case .useTransferAccounts: "Use the app's \"Transfer accounts\"."
        case .labelSecret: "Write it as 'site: SECRET', or give the table a header."
        case .labelParameters: "Give each its own column, or a line such as 'digits: 8' beneath the secret."
        case .labelAsHex: "If it is, put \"hex\" in its field's name."
        }
    }
}
