import FobAppModels
import FobGTK

@MainActor func keyAccountRenameView(_ form: KeyAccountRenameForm) -> Widget {
    Form {
        Group {
            EntryRow("Site or Service", Editable(form, \.issuer)) { Task { await form.save() } }
            EntryRow("Username", Editable(form, \.name)) { Task { await form.save() } }
        }
    }
}
