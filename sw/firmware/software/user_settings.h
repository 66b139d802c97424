/* wolfSSL's configuration, under the name that it looks for. */
#ifndef USER_SETTINGS_H
#define USER_SETTINGS_H

/* No operating system, heap or entropy. */
#define WOLFCRYPT_ONLY
#define SINGLE_THREADED
#define NO_FILESYSTEM
#define WOLFSSL_NO_SOCK
#define WOLFSSL_NO_MALLOC
#define WOLFSSL_SP_NO_MALLOC
#define WC_NO_RNG
#define NO_AES
#define NO_ASN
#define NO_RSA
#define NO_DH
#define NO_DSA

/* The unrolled arithmetic of sp_c32.c, which is written for each size. */
#define WOLFSSL_SP_MATH
#define SP_WORD_SIZE 32
#define WOLFSSL_HAVE_SP_ECC
#define HAVE_ECC
#define ECC_USER_CURVES
#define ECC_TIMING_RESISTANT

/* The plain ladder takes constant time, and the co-processor does not blind either. */
#define HAVE_CURVE25519
#define NO_CURVE25519_BLINDING

#endif
