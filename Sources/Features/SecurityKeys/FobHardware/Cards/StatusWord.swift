/// The two bytes that end a card's reply (ISO 7816-4).
enum StatusWord {
    static let success: UInt16 = 0x9000
    static let memoryFailure: UInt16 = 0x6581
    static let securityConditionNotSatisfied: UInt16 = 0x6982
    static let authenticationMethodBlocked: UInt16 = 0x6983
    static let referenceDataNotUsable: UInt16 = 0x6984
    static let conditionsNotSatisfied: UInt16 = 0x6985
    static let appletSelectionFailed: UInt16 = 0x6999
    static let incorrectData: UInt16 = 0x6A80
    static let fileNotFound: UInt16 = 0x6A82
    static let notEnoughMemory: UInt16 = 0x6A84
    static let wrongParameters: UInt16 = 0x6B00
    static let instructionNotSupported: UInt16 = 0x6D00
    static let noDiagnosis: UInt16 = 0x6F00
}
