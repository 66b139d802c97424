/* For handlers that take several scalars. */
#ifndef SCALARS_H
#define SCALARS_H

#include "sealcore.h"

/* Refuses and blames an E-521 scalar of 2^521 or more. The driver cannot say which it was. */
sc_status check_operand(const sc_order *order, sc_span k);

#endif
