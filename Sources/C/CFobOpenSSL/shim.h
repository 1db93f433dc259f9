// The scan for lucky codes saves hash states, which only the deprecated plain hash contexts expose.
#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/bn.h>
#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <openssl/hmac.h>
#include <openssl/param_build.h>
#include <openssl/pem.h>
#include <openssl/rsa.h>
#include <openssl/sha.h>
#include <openssl/x509v3.h>

// Swift does not import a macro that is built from other macros.
static const int FOB_PUBLIC_KEY_SELECTION = EVP_PKEY_PUBLIC_KEY;
