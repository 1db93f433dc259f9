// libphonenumber, which is C++, for Swift.
#ifdef __cplusplus
extern "C" {
#endif

/// Writes the number in E.164 into 32 bytes. Returns 2 if it is valid, 1 if it only could be, and 0 if not even that.
int fob_phone_normalize(const char *text, const char *region, char *e164);

/// Calls `each` with every region's code and calling code.
void fob_phone_regions(void (*each)(void *data, const char *region, int calling_code), void *data);

#ifdef __cplusplus
}
#endif
