/* CFITSIO 4.2 trusts a table's header. It allocates for as many columns as are claimed, or for an
 * arbitrary number if the opening cards cannot be parsed, and it copies a column's name unchecked.
 * So each header is looked at before CFITSIO moves there. */
#include <string.h>
#include <unistd.h>

#include "io/fits/fits.h"

enum { CARD = 80, BLOCK = 2880, NAME = 9, MOST_DIGITS = 20 };

/* The cards that follow XTENSION, by the standard. */
static const struct opening_card {
    const char *name;
    double least, most;
} OPENING[] = {{"BITPIX  =", 8, 8},    {"NAXIS   =", 2, 2},    {"NAXIS1  =", 0, 1e9},
               {"NAXIS2  =", 0, 1e15}, {"PCOUNT  =", 0, 1e15}, {"GCOUNT  =", 1, 1},
               {"TFIELDS =", 0, 999}};

/* The name and a plain whole number. Like CFITSIO, this takes all after a blank as a comment. */
static bool is_sound(const char *card, const struct opening_card *wanted)
{
    const char *value = card + NAME + strspn(card + NAME, " "), *digits = value + (*value == '+');
    const char *end = digits + strspn(digits, "0123456789");
    double number = strtod(digits, NULL);
    return strncmp(card, wanted->name, NAME) == 0 && end > digits && end - digits <= MOST_DIGITS &&
           (*end == ' ' || *end == '/' || *end == '\0') && number >= wanted->least &&
           number <= wanted->most;
}

static const char *check_card(const char *card, size_t index)
{
    if (index <= WK_LENGTH(OPENING))
        return is_sound(card, &OPENING[index - 1]) ? NULL : OPENING[index - 1].name;
    const char *value = card + NAME + strspn(card + NAME, " ");
    const char *word = strcasestr(card, "TTYPE");
    bool names_column = word && word < card + NAME && card[NAME - 1] == '=';
    return !names_column || (*value == '\'' && strchr(value + 1, '\'')) ? NULL : "TTYPE";
}

static const char *check_header(int descriptor, off_t start)
{
    char block[BLOCK], card[CARD + 1] = "";
    ssize_t got = pread(descriptor, block, BLOCK, start);
    if (got < 8 || !memmem(block, WK_MIN(got, CARD), "XTENSION", 8) ||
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
