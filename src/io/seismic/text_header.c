/* SEG-Y's text header: forty cards of eighty characters. */
#include <stdio.h>
#include <string.h>

#include "core/common.h"
#include "io/seismic/segy.h"

enum { COLUMNS = 80, CARDS = 40, LABEL_COLUMNS = 4, EBCDIC_SPACE = 0x40 };

/* The characters that text headers need. iconv's EBCDIC tables are often not installed. */
uint8_t wk_ebcdic_of(char ascii)
{
    static const struct {
        uint8_t first;
        const char *run;
    } runs[] = {
        {0x4B, ".<(+|&"},   {0x5A, "!$*);"},     {0x60, "-/"},         {0x6B, ",%_>?"},
        {0x79, "`:#@'=\""}, {0x81, "abcdefghi"}, {0x91, "jklmnopqr"},  {0xA1, "~stuvwxyz"},
        {0xB0, "^"},        {0xBA, "[]"},        {0xC0, "{ABCDEFGHI"}, {0xD0, "}JKLMNOPQR"},
        {0xE0, "\\"},       {0xE2, "STUVWXYZ"},  {0xF0, "0123456789"},
    };
    for (size_t i = 0; ascii && i < WK_LENGTH(runs); i++) {
        const char *found = strchr(runs[i].run, ascii);
        if (found)
            return runs[i].first + (found - runs[i].run);
    }
    return EBCDIC_SPACE;
}

void wk_text_to_ebcdic(uint8_t *text)
{
    int ascii_lead = 0;
    for (size_t i = 0; i < TEXT_HEADER_BYTES; i++)
        ascii_lead += (text[i] == ' ') - (text[i] == EBCDIC_SPACE);
    for (size_t i = 0; i < TEXT_HEADER_BYTES; i++)
        if (ascii_lead > 0 || text[i] == 0)
            text[i] = wk_ebcdic_of((char)text[i]);
}

/* Whether the card holds nothing but spaces and, perhaps, a label such as "C 7". */
static bool is_blank(const uint8_t *header, int card)
{
    const uint8_t *text = header + card * COLUMNS;
    for (int column = 0; column < COLUMNS; column++) {
        bool labels = column == 0 ? text[0] == wk_ebcdic_of('C')
                                  : column < LABEL_COLUMNS && text[column] >= wk_ebcdic_of('0');
        if (text[column] != EBCDIC_SPACE && !labels)
            return false;
    }
    return true;
}

static int longest_blank_run(const uint8_t *header)
{
    int best = 0, longest = 0;
    for (int card = 0, run = 0; card < CARDS - 2; card++) {
        run = is_blank(header, card) ? run + 1 : 0;
        if (run > longest) {
            longest = run;
            best = card + 1 - run;
        }
    }
    return best;
}

/* Returns the text's next line. */
static const char *put_line(uint8_t *header, int card, const char *text)
{
    int length = (int)strcspn(text, "\n");
    char line[COLUMNS + 1];
    snprintf(line, sizeof line, "C%2d %-76.*s", (card + 1) % 100, WK_MIN(length, 76), text);
    for (int column = 0; column < COLUMNS; column++)
        header[card * COLUMNS + column] = wk_ebcdic_of(line[column]);
    return text + length + (text[length] == '\n');
}

void wk_fill_text_header(uint8_t *header, const uint8_t *inherited, const char *description,
                         int revision)
{
    if (inherited)
        memcpy(header, inherited, TEXT_HEADER_BYTES);
    else
        memset(header, EBCDIC_SPACE, TEXT_HEADER_BYTES);
    int first = longest_blank_run(header);
    for (int card = 0; card < CARDS - 2; card++)
        if (is_blank(header, card) && card < first)
            put_line(header, card, "");
        else if (is_blank(header, card))
            description = put_line(header, card, description);
    if (is_blank(header, CARDS - 2))
        put_line(header, CARDS - 2, revision == 1 ? "SEG Y REV1" : "SEG-Y_REV2.0");
    if (is_blank(header, CARDS - 1))
        put_line(header, CARDS - 1, "END TEXTUAL HEADER");
}
