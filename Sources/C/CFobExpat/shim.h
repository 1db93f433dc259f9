#include <expat.h>

// Newer versions of expat deprecate this function in favor of one that older versions lack. Its result is wide enough
// for any file within Fob's size limit.
static inline XML_Size fob_xml_line_number(XML_Parser parser) {
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
    return XML_GetCurrentLineNumber(parser);
#pragma GCC diagnostic pop
}
