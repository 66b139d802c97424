/* The configuration of the few picolibc sources that the firmware takes. */
#define TINY_STDIO
#define FORMAT_DEFAULT_INTEGER
#define _HAVE_ALIAS_ATTRIBUTE
