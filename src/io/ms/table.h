/* casacore's tables for C. Every exception becomes a status. */
#ifndef WK_IO_MS_TABLE_H
#define WK_IO_MS_TABLE_H

#include <wavekern/radio/visibilities.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ms_table ms_table;
typedef enum { MS_BOOL, MS_INT, MS_FLOAT, MS_DOUBLE, MS_COMPLEX } ms_type;

/* Consecutive cells of one column. The shape has the fastest axis first, and 0 for one it lacks. */
typedef struct {
    const char *column;
    ms_type type;
    size_t first, count;
    size_t shape[2];
} ms_cells;

typedef struct {
    /* Writes every required column and subtable, and `rows` rows for samples of `shape`. */
    wk_status (*create)(const char *path, size_t rows, const size_t shape[2]);
} ms_new_module;

wk_status ms_open(const char *path, bool writable, ms_table **table);
wk_status ms_open_subtable(ms_table *parent, const char *name, bool writable, ms_table **table);
/* Writes what is pending. Accepts null. */
wk_status ms_close(ms_table *table);

size_t ms_rows(const ms_table *table);
wk_status ms_add_rows(ms_table *table, size_t count);

bool ms_has_column(const ms_table *table, const char *column);
/* The names of up to `limit` columns of complex arrays. Returns how many. */
size_t ms_complex_columns(const ms_table *table, char (*names)[WK_NAME_SIZE], size_t limit);
/* Zeros where the column is missing or the cell is empty. */
wk_status ms_cell_shape(const ms_table *table, const char *column, size_t row, size_t shape[2]);
/* Whether the first of the cells is filled, and how many from there on are like it in that. */
wk_status ms_filled_run(const ms_table *table, const ms_cells *cells, bool *filled, size_t *count);

/* Fails unless the cells have the stated type and shape. */
wk_status ms_get(const ms_table *table, const ms_cells *cells, void *values);
wk_status ms_put(ms_table *table, const ms_cells *cells, const void *values);
wk_status ms_get_text(const ms_table *table, const char *column, size_t row,
                      char text[WK_NAME_SIZE]);
/* A `count` of 0 writes a scalar, and any other an array. */
wk_status ms_put_text(ms_table *table, const char *column, size_t row, const char *const *texts,
                      size_t count);
/* casacore's name for the reference frame of a cell, or "" where none is recorded. */
wk_status ms_get_frame(const ms_table *table, const char *column, size_t row,
                       char name[WK_NAME_SIZE]);

/* Adds a column of complex matrices in a file of its own, tiled to suit cells of `shape`. */
wk_status ms_add_complex_column(ms_table *table, const char *column, const size_t shape[2]);
/* Renames a column. One that has the new name is replaced, and passes on its keywords. */
wk_status ms_move_column(ms_table *table, const char *from, const char *to);
/* Does what it can, and leaves the last error as it is. */
void ms_drop_column(ms_table *table, const char *column);

#ifdef __cplusplus
}
#endif

#endif
