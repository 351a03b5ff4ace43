/* A function of IPP or of the drop-in, or NULL if it is missing. Both are opened at run time, since
 * they share their names. */
#ifndef WK_BENCH_IPP_LIBRARIES_H
#define WK_BENCH_IPP_LIBRARIES_H

/* From the library for the path in use, so IPP is spared even its dispatcher. */
void *ipp_function(const char *name);

void *drop_in_function(const char *name);

#endif
