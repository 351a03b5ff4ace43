/* CFITSIO 4.2 trusts a table's header. It allocates for as many columns as are claimed, or for an
 * arbitrary number if the opening cards cannot be parsed, and it copies a column's name unchecked.
 * So each header is looked at before CFITSIO moves there. */
#include <string.h>
#include <unistd.h>

#include "io/fits/fits.h"

enum { CARD = 80, BLOCK = 2880, NAME = 9 };

/* The cards that follow XTENSION, by the standard. */
static const struct {
    const char *name;
    double most;
} OPENING[] = {{"BITPIX  =", 8},    {"NAXIS   =", 2}, {"NAXIS1  =", 1e9}, {"NAXIS2  =", 1e15},
               {"PCOUNT  =", 1e15}, {"GCOUNT  =", 1}, {"TFIELDS =", 999}};

static const char *check_card(const char *card, size_t index)
{
    const char *value = card + NAME + strspn(card + NAME, " +");
    if (index > WK_LENGTH(OPENING))
        return !strcasestr(card, "TTYPE") || card[NAME - 1] != '=' ||
                       (*value == '\'' && strchr(value + 1, '\''))
                   ? NULL
                   : "TTYPE";
    const char *end = value + strspn(value, "0123456789"), *name = OPENING[index - 1].name;
    bool whole = end > value && (*end == ' ' || *end == '/');
    return whole && strtod(value, NULL) <= OPENING[index - 1].most && memcmp(card, name, NAME) == 0
               ? NULL
               : name;
}

static const char *check_header(int descriptor, off_t start)
{
    char block[BLOCK], card[CARD + 1] = "";
    ssize_t got = pread(descriptor, block, BLOCK, start);
    if (got < 8 || strncmp(block, "XTENSION", 8) != 0 ||
        !memmem(block, WK_MIN(got, CARD), "TABLE", 5))
        return NULL;
    for (size_t index = 1; got == BLOCK; index++) {
        size_t at = index * CARD;
        if (at % BLOCK == 0 && pread(descriptor, block, BLOCK, start + (off_t)at) != BLOCK)
            break;
        memcpy(card, block + at % BLOCK, CARD);
        const char *damaged = check_card(card, index);
        if (damaged || strncmp(card, "END     ", 8) == 0)
            return damaged;
    }
    return "END";
}

const char *fits_find_damaged_table(fitsfile *fits, int descriptor)
{
    const char *damaged = NULL;
    for (int status = 0; !damaged && status == 0;) {
        LONGLONG header = 0, start = 0, end = 0;
        fits_get_hduaddrll(fits, &header, &start, &end, &status);
        damaged = end > header ? check_header(descriptor, end) : "GCOUNT";
        if (!damaged)
            fits_movrel_hdu(fits, 1, NULL, &status);
    }
    fits_movabs_hdu(fits, 1, NULL, &(int){0});
    return damaged;
}
