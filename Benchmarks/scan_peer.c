// The scan's work, done with a library: scan_peer ipsec-mb|openssl|openssl-sha256 FIRST STEPS, with the key on
// standard input. It prints how many six-digit codes are from 10 to 99, which is Fob's count of `tens`.
#define OPENSSL_SUPPRESS_DEPRECATED
#define NO_COMPAT_IMB_API_053
#include <endian.h>
#include <intel-ipsec-mb.h>
#include <openssl/sha.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BURST = 128 };

static int is_tens(const uint8_t *digest, int size) {
    uint32_t word;
    memcpy(&word, digest + (digest[size - 1] & 15), 4);
    return (be32toh(word) & 0x7FFFFFFF) % 1000000 - 10 < 90;
}

static void fill_padded(uint8_t *block, const uint8_t *key, uint8_t pad) {
    for (int i = 0; i < 64; i++) block[i] = key[i] ^ pad;
}

static SHA_CTX after_pad(const uint8_t *key, uint8_t pad) {
    uint8_t block[64];
    fill_padded(block, key, pad);
    SHA_CTX context;
    SHA1_Init(&context);
    SHA1_Update(&context, block, 64);
    return context;
}

static long with_openssl(const SHA_CTX *inner, const SHA_CTX *outer, uint64_t first, uint64_t steps) {
    long count = 0;
    for (uint64_t step = first; step < first + steps; step++) {
        uint64_t counter = htobe64(step);
        uint8_t digest[20];
        SHA_CTX context = *inner;
        SHA1_Update(&context, &counter, 8);
        SHA1_Final(digest, &context);
        context = *outer;
        SHA1_Update(&context, digest, 20);
        SHA1_Final(digest, &context);
        count += is_tens(digest, 20);
    }
    return count;
}

static SHA256_CTX sha256_after_pad(const uint8_t *key, uint8_t pad) {
    uint8_t block[64];
    fill_padded(block, key, pad);
    SHA256_CTX context;
    SHA256_Init(&context);
    SHA256_Update(&context, block, 64);
    return context;
}

static long with_openssl_sha256(const uint8_t *key, uint64_t first, uint64_t steps) {
    SHA256_CTX inner = sha256_after_pad(key, 0x36), outer = sha256_after_pad(key, 0x5C);
    long count = 0;
    for (uint64_t step = first; step < first + steps; step++) {
        uint64_t counter = htobe64(step);
        uint8_t digest[32];
        SHA256_CTX context = inner;
        SHA256_Update(&context, &counter, 8);
        SHA256_Final(digest, &context);
        context = outer;
        SHA256_Update(&context, digest, 32);
        SHA256_Final(digest, &context);
        count += is_tens(digest, 32);
    }
    return count;
}

static long with_ipsec_mb(const SHA_CTX *inner, const SHA_CTX *outer, uint64_t first, uint64_t steps) {
    IMB_MGR *manager = alloc_mb_mgr(0);
    init_mb_mgr_auto(manager, NULL);
    static IMB_JOB jobs[BURST];
    static uint64_t counters[BURST];
    static uint8_t digests[BURST][20];
    for (int i = 0; i < BURST; i++) {
        jobs[i] = (IMB_JOB){
            .hash_alg = IMB_AUTH_HMAC_SHA_1, .src = (uint8_t *)&counters[i], .msg_len_to_hash_in_bytes = 8,
            .auth_tag_output = digests[i], .auth_tag_output_len_in_bytes = 20,
            .u.HMAC = {(const uint8_t *)&inner->h0, (const uint8_t *)&outer->h0}};
    }
    long count = 0;
    for (uint64_t done = 0; done < steps; done += BURST) {
        uint32_t size = steps - done < BURST ? steps - done : BURST;
        for (uint32_t i = 0; i < size; i++) counters[i] = htobe64(first + done + i);
        if (IMB_SUBMIT_HASH_BURST_NOCHECK(manager, jobs, size, IMB_AUTH_HMAC_SHA_1) != size) exit(1);
        for (uint32_t i = 0; i < size; i++) count += is_tens(digests[i], 20);
    }
    return count;
}

int main(int count, char **arguments) {
    uint8_t key[64] = {0};
    if (count != 4 || !fread(key, 1, sizeof key, stdin)) return 2;
    SHA_CTX inner = after_pad(key, 0x36), outer = after_pad(key, 0x5C);
    uint64_t first = strtoull(arguments[2], NULL, 10), steps = strtoull(arguments[3], NULL, 10);
    if (!strcmp(arguments[1], "ipsec-mb")) printf("%ld\n", with_ipsec_mb(&inner, &outer, first, steps));
    else if (!strcmp(arguments[1], "openssl")) printf("%ld\n", with_openssl(&inner, &outer, first, steps));
    else printf("%ld\n", with_openssl_sha256(key, first, steps));
}
