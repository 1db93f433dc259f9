import FobAuth0
import FobAuth0Screens
import FobGTK
import FobOTP
import FobQR

/// The page that adds a method. It shows the form that starts the enrollment, and then the enrollment's step.
@MainActor func enrollmentView(
    _ model: EnrolmentModel, activity: MFAActivity, copy: @escaping (String) -> Void
) -> Widget {
    func secretRow(_ title: String, _ secret: String, isLarge: Bool = false) -> Widget {
        let content = HBox(spacing: 8) {
            VBox(spacing: 2) {
                Label(title).styled("dim-label", "caption")
                Label(secret).wrapping().unhyphenated().styled("monospace").styled("title-3", if: isLarge)
            }.fillingWidth()
            Button(icon: "edit-copy-symbolic", "Copy \(title)", run: { copy(secret) }).styled("flat")
        }
        return Group { Row(child: content.padded(12, 8)).accessibleName("\(title), \(secret)").unfocusable() }
    }
    return Switcher(model.enrolment) { enrollment in
        Form {
            switch enrollment?.step {
            case .addToAuthenticator where model.secretLocation != nil:
                paragraph("The secret is saved. Its codes will work once Auth0 has confirmed it.")
                primaryButton("Confirm", activity, model.confirm)
            case .addToAuthenticator(let uri):
                paragraph(
                    "Scan this with an authenticator app, or enter the setup key there. Then enter its code.")
                qrCode(uri.reveal())
                secretRow("Setup Key", uri.generator.secret.revealBase32())
                codeField(model)
                primaryButton("Confirm", activity, model.confirm)
            case .enterSentCode:
                paragraph("Enter the code that was sent to \(model.address).")
                codeField(model)
                primaryButton("Confirm", activity, model.confirm)
                Button("Send a New Code", model.start).styled("flat").aligned(.center)
                    .enabled(if: !activity.isBusy)
            case .scanWithGuardian(let link):
                paragraph(
                    "Scan this with the Auth0 Guardian app on your phone, and then continue. This computer cannot receive its notifications."
                )
                qrCode(link)
                secretRow("Link", link)
                primaryButton("Continue", activity, model.confirm).focusedOnShow()
            case .saveRecoveryCode(let code):
                paragraph("This code logs you in if you lose your other methods. It is shown only once.")
                secretRow("Recovery Code", code, isLarge: true)
                if model.canStoreRecoveryCode {
                    primaryButton("Save in My Vault", activity, model.storeRecoveryCode).focusedOnShow()
                }
                secondaryButton("I Have Saved It", activity, model.confirm)
            case .createPasskey, nil:
                startForm(model, activity: activity)
            }
        }
    }
}

/// What the user must type or choose before the enrollment starts.
@MainActor private func startForm(_ model: EnrolmentModel, activity: MFAActivity) -> Widget {
    func addressRow(_ title: String) -> Widget {
        EntryRow(title, Editable(model, \.address)) { Task { await model.start() } }.focusedOnShow()
    }
    return VBox(spacing: 18) {
        switch model.factor {
        case .phone:
            countryPicker(model)
            Group {
                addressRow("Phone Number")
                Row.toggle("Call Instead of Texting", isOn: Editable(model, \.isByVoice))
            }
            Label(model.warning ?? "", isAlert: true).wrapping().styled("warning")
                .visible(if: model.warning != nil)
            primaryButton("Send a Code", activity, model.start)
        case .email:
            Group { addressRow("Email Address") }
            primaryButton("Send a Code", activity, model.start)
        case .passkey:
            paragraph("A passkey logs you in without a password, and works only at the real site.")
            primaryButton("Create a Passkey", activity, model.start).focusedOnShow()
        case _ where !model.storageLocations.isEmpty:
            paragraph("Where do you want to save this account?")
            for location in model.storageLocations {
                primaryButton(location.title, activity) { await model.enrollStoringSecret(in: location.id) }
            }
            secondaryButton("In Another App", activity, model.start)
        default:
            // These start by themselves, so the button shows only after the user has canceled that.
            secondaryButton("Start", activity, model.start).visible(
                if: !activity.isBusy && activity.error == nil)
        }
    }.onShow { $0.focusWithin() }
}

@MainActor private func qrCode(_ link: String) -> Widget {
    let bitmap = QRCode(link)?.bitmap
    return Clamp(width: 240, Picture("QR code", bitmap).minimumSize(height: 220))
}
