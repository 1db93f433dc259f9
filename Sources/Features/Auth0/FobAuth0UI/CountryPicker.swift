import FobAuth0
import FobAuth0Screens
import FobGTK
import Observation

@MainActor @Observable private final class CountrySearch {
    var isOpen = false
    var text = ""
}

/// A button that shows the phone number's country, and opens a searchable list of the others.
@MainActor func countryPicker(_ model: EnrolmentModel) -> Widget {
    let search = CountrySearch()
    var buttonTitle: String {
        guard let country = model.country else { return "Country or Region…" }
        return "Country: \(country.title)"
    }
    func choose(_ country: PhoneNumber.Country?) {
        if let country { model.country = country }
        search.isOpen = false
        search.text = ""
    }
    func searchList() -> Widget {
        let matches = Switcher(PhoneNumber.Country.matching(search.text)) { countries in
            Group {
                for country in countries { Row(country.title).onActivate { choose(country) } }
            }
        }
        return VBox(spacing: 6) {
            SearchField("Search Countries", text: Editable(search, \.text)) {
                choose(PhoneNumber.Country.matching(search.text).first)
            }.focusedOnShow()
            ScrollView(upTo: 200, matches)
        }
    }
    return VBox(spacing: 6) {
        Button(buttonTitle, run: { search.isOpen.toggle() })
        Switcher(search.isOpen) { isOpen in isOpen ? searchList() : nil }
    }
}

extension PhoneNumber.Country {
    fileprivate var title: String { "\(name) (+\(callingCode))" }
}
