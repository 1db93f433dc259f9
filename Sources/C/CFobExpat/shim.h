#include <expat.h>

// Newer versions deprecate this for one that older versions lack. No file within Fob's limit has too many lines for it.
static inline XML_Size fob_xml_line_number(XML_Parser parser) {
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
    return XML_GetCurrentLineNumber(parser);
#pragma GCC diagnostic pop
}
