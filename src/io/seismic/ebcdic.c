/* The few characters that text headers need. iconv's EBCDIC tables are often not installed. */
#include <string.h>

#include "core/common.h"
#include "io/seismic/segy.h"

uint8_t wk_ebcdic_of(char ascii)
{
    static const struct {
        uint8_t first;
        const char *run;
    } runs[] = {
        {0x4B, ".<(+"},      {0x5C, "*);"},       {0x60, "-/"},        {0x6B, ",%_>?"},
        {0x7A, ":#@'=\""},   {0x81, "abcdefghi"}, {0x91, "jklmnopqr"}, {0xA2, "stuvwxyz"},
        {0xC1, "ABCDEFGHI"}, {0xD1, "JKLMNOPQR"}, {0xE2, "STUVWXYZ"},  {0xF0, "0123456789"},
    };
    for (size_t i = 0; ascii && i < WK_LENGTH(runs); i++) {
        const char *found = strchr(runs[i].run, ascii);
        if (found)
            return runs[i].first + (found - runs[i].run);
    }
    return 0x40;
}
