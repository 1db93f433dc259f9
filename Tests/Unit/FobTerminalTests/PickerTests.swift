import Testing

@testable import FobTerminal

struct PickerTests {
    @Test(
        arguments: [
            ([.enter], .chosen(0)), ([.down, .enter], .chosen(1)), ([.text("3"), .enter], .chosen(2)),
            ([.text("pro"), .enter], .chosen(1)), ([.text("pro"), .down, .down, .enter], .chosen(0)),
            ([.text("wies"), .enter], .chosen(2)), ([.text("zzz"), .down, .enter], nil),
            ([.text("wi"), .escape, .enter], .chosen(0)), ([.escape], .canceled), ([.text("q")], .canceled),
        ] as [([KeyPress], Picker.Outcome?)])
    func keysChoose(presses: [KeyPress], expected: Picker.Outcome?) {
        var picker = Picker(
            "Which one?", options: ["Amazon Web Services (prod)", "Proton (me)", "Wise (me)"])
        #expect(presses.compactMap { picker.handle($0, pageHeight: 5) }.first == expected)
    }
}
