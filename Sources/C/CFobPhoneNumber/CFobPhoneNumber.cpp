#include "CFobPhoneNumber.h"

#include <phonenumbers/phonenumberutil.h>

#include <cstdio>

using i18n::phonenumbers::PhoneNumber;
using i18n::phonenumbers::PhoneNumberUtil;

int fob_phone_normalize(const char *text, const char *region, char *e164) {
    const PhoneNumberUtil &rules = *PhoneNumberUtil::GetInstance();
    PhoneNumber number;
    if (rules.Parse(text, region, &number) != PhoneNumberUtil::NO_PARSING_ERROR || number.has_extension()) return 0;
    std::string formatted;
    rules.Format(number, PhoneNumberUtil::E164, &formatted);
    snprintf(e164, 32, "%s", formatted.c_str());
    if (rules.IsValidNumber(number)) return 2;
    // The library's data may be out of date, so any length that E.164 allows counts as possible.
    bool has_possible_length = formatted.size() >= 8 && formatted.size() <= 16;
    return has_possible_length ? 1 : 0;
}

void fob_phone_regions(void (*each)(void *, const char *, int), void *data) {
    const PhoneNumberUtil &rules = *PhoneNumberUtil::GetInstance();
    std::set<std::string> regions;
    rules.GetSupportedRegions(&regions);
    for (const std::string &region : regions) each(data, region.c_str(), rules.GetCountryCodeForRegion(region));
}
