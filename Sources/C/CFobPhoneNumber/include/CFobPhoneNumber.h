// A C interface to libphonenumber, which is written in C++.
#ifdef __cplusplus
extern "C" {
#endif

/// Writes the number in E.164 form to `e164`, which must hold 32 bytes.
/// Returns 2 if the number is valid, 1 if it only has a possible length, and 0 otherwise.
int fob_phone_normalize(const char *text, const char *region, char *e164);

/// Calls `each` with every region's code and calling code.
void fob_phone_regions(void (*each)(void *data, const char *region, int calling_code), void *data);

#ifdef __cplusplus
}
#endif
