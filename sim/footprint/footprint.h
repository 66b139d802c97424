/* A program that makes every call of one scheme, and keeps its own data off the stack. */
#ifndef FOOTPRINT_H
#define FOOTPRINT_H

#include "sealcore.h"

#define MESSAGE "Thirty-two bytes, with the zero"

/* Returns whether all went well. */
bool exercise(void);

#endif
