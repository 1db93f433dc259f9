import FobAuth0
import FobAuth0Screens
import FobGTK
import FobOTP
import FobQR
import Observation

@MainActor func enrollmentView(
    _ model: EnrolmentModel, activity: MFAActivity, copy: @escaping (String) -> Void
)
    -> Widget
{
    func secretRow(_ title: String, _ secret: String) -> Widget {
        Group {
            Row(title, secret) {
                Button(icon: "edit-copy-symbolic", "Copy \(title)", run: { copy(secret) }).styled("flat")
            }.unfocusable()
        }
    }
    func codeEntry() -> Widget {
        VBox(spacing: 18) {
            Group {
                EntryRow("Code", Editable(model, \.code)) { Task { await model.confirm() } }.focusedOnShow()
            }
            mainButton("Confirm", activity, model.confirm)
        }
    }
    return Switcher(model.enrolment) { enrolment in
        Form {
            switch enrolment?.step {
            case .addToAuthenticator where model.isKept:
                text("The secret is stored. It counts once Auth0 has confirmed it.")
                mainButton("Confirm", activity, model.confirm)
            case .addToAuthenticator(let uri):
                text("Scan this with an authenticator app, or type the key there. Then enter its code.")
                qrCode(uri.reveal())
                secretRow("Setup Key", uri.generator.secret.revealBase32())
                codeEntry()
            case .enterSentCode:
                text("Enter the code that was sent to \(model.address).")
                codeEntry()
                Button("Send a New Code", model.start).styled("flat").aligned(.center).enabled(
                    if: !activity.isBusy)
            case .scanWithGuardian(let link):
                text(
                    "Scan this with the Auth0 Guardian app on your phone. This computer cannot receive those pushes."
                )
                qrCode(link)
                secretRow("Link", link)
                mainButton("The Phone Has It", activity, model.confirm).focusedOnShow()
            case .saveRecoveryCode(let code):
                text("It logs you in when you have lost your other methods, and is shown only once.")
                secretRow("Recovery Code", code)
                if model.canKeepRecoveryCode {
                    mainButton("Keep in My Vault", activity, model.keepRecoveryCode).focusedOnShow()
                }
                Button("I Have Saved It", model.confirm).styled("pill").aligned(.center).enabled(
                    if: !activity.isBusy)
            case .createPasskey, nil: beginning(model, activity: activity)
            }
        }
    }
}

@MainActor private func beginning(_ model: EnrolmentModel, activity: MFAActivity) -> Widget {
    func address(_ title: String) -> Widget {
        EntryRow(title, Editable(model, \.address)) { Task { await model.start() } }.focusedOnShow()
    }
    return VBox(spacing: 18) {
        switch model.factor {
        case .phone:
            countryPicker(model)
            Group {
                address("Phone Number")
                Row.toggle("Call Instead of Texting", isOn: Editable(model, \.isByVoice))
            }
            Label(model.warning ?? "", isAlert: true).wrapping().styled("warning").visible(
                if: model.warning != nil)
            mainButton("Send a Code", activity, model.start)
        case .email:
            Group { address("Email Address") }
            mainButton("Send a Code", activity, model.start)
        case .passkey:
            text("A passkey logs you in without a password, and only at the real site.")
            mainButton("Create a Passkey", activity, model.start).focusedOnShow()
        case _ where !model.placesForCodes.isEmpty:
            text("Where should its codes be kept?")
            for place in model.placesForCodes { mainButton(place, activity) { await model.keep(at: place) } }
            Button("In Another App", model.start).styled("pill").aligned(.center).enabled(
                if: !activity.isBusy)
        default:
            Button("Start", model.start).styled("pill").aligned(.center).visible(
                if: !activity.isBusy && activity.error == nil)
        }
    }.onShow { $0.focusWithin() }
}

@MainActor @Observable private final class CountrySearch {
    var isOpen = false
    var text = ""
}

@MainActor private func countryPicker(_ model: EnrolmentModel) -> Widget {
    let search = CountrySearch()
    func title(_ country: PhoneNumber.Country) -> String { "\(country.name) (+\(country.callingCode))" }
    func choose(_ country: PhoneNumber.Country?) {
        (model.country, search.isOpen, search.text) = (country ?? model.country, false, "")
    }
    return VBox(spacing: 6) {
        Button(
            "Country: \(model.country.map(title) ?? "none, so start with +")", run: { search.isOpen.toggle() }
        )
        Switcher(search.isOpen) { isOpen in
            guard isOpen else { return nil }
            return VBox(spacing: 6) {
                SearchField("Search Countries", text: Editable(search, \.text)) {
                    choose(PhoneNumber.Country.matching(search.text).first)
                }.focusedOnShow()
                ScrollView(
                    upTo: 200,
                    Switcher(PhoneNumber.Country.matching(search.text)) { countries in
                        Group {
                            for country in countries { Row(title(country)).onActivate { choose(country) } }
                        }
                    })
            }
        }
    }
}

@MainActor private func text(_ text: String) -> Widget { Label(text).wrapping().textCentered() }

@MainActor private func qrCode(_ link: String) -> Widget {
    let bitmap = QRCode(link)?.bitmap
    return Clamp(width: 240, Picture("QR code", bitmap).minimumSize(height: 220))
}
