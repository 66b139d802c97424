/* Stands in for LiteX's header. */
#pragma once

#define frequency_engine_mhz_read() 1
#define frequency_cpu_mhz_read() 1
