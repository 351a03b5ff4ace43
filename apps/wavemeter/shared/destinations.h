/* Keeps reports from replacing the user's files, or each other. */
#ifndef WAVEMETER_DESTINATIONS_H
#define WAVEMETER_DESTINATIONS_H

#include <stddef.h>

/* Exits with a usage error if two of `paths` name one file, or if one names standard input, an
 * operand, the value in an operand such as --input=FILE, or the program that PATH gives for the
 * first operand. Any of `paths` may be NULL. `operands` ends with NULL, or is NULL. */
void check_destinations(const char *const *paths, size_t count, const char *const *operands);

#endif
