/* The real IPP, for differential tests. */
#ifndef WK_TESTS_IPP_INTEL_H
#define WK_TESTS_IPP_INTEL_H

/* A function of the library under WAVEKERN_PEERS. Skips the test where there is none. */
void *intel_function(const char *name);

#define INTEL(name) ((__typeof__(name) *)intel_function(#name))

#endif
