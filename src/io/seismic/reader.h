/* What the parts of the trace reader share. */
#ifndef WK_IO_SEISMIC_READER_H
#define WK_IO_SEISMIC_READER_H

#include <stdatomic.h>

#include <wavekern/seismic_io.h>

#include "io/seismic/source.h"

struct wk_seismic_reader {
    wk_source source;
    wk_seismic_options options;
    wk_seismic_layout layout;
    char dt_problem[192];

    uint64_t first_record;             /* its position in the file */
    size_t header_bytes, record_bytes; /* of each trace */
    uint64_t stated_traces;            /* by a revision 2 header, or 0 */
    int64_t trailers;                  /* text records after the traces; -1: some number */
    /* What every trace header must state, if it states anything; 0 checks nothing. */
    int32_t required_samples, required_interval;

    double line_origin[2], line_direction[2]; /* for numbering bins */
    double origin_latitude;                   /* radians; where coordinates are angles */
    atomic_uint_fast64_t nonfinite;
};

/* Fills in the layout of the bytes: container, byte order, format, sampling and record size. */
wk_status wk_detect_layout(wk_seismic_reader *reader);

/* Decides from the first traces where offsets and locations come from. */
wk_status wk_detect_geometry(wk_seismic_reader *reader);

/* `raw` is all the headers of one trace, as in the file. */
void wk_decode_header(const wk_seismic_reader *reader, const uint8_t *raw, wk_trace *trace);

/* How many traces count as the beginning of a file: few enough to hold while a pipe waits. */
size_t wk_opening_traces(const wk_seismic_reader *reader);

#endif
