#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#include "core/common.h"
#include "harness/state.h"

enum { MAX_ARRAYS = 8192, MARGIN = 256, FILL = 0xFF, LONGEST = 300, WIDEST_VECTOR = 64 };

/* Mappings are kept for the next array, since a sweep makes thousands. */
static struct mapping {
    unsigned char *start, *end; /* between two guard pages */
    unsigned char *array, *array_end;
} mappings[MAX_ARRAYS];
static size_t live;

char sweep_position[64];

static void make_room(struct mapping *m, size_t bytes)
{
    size_t page = sysconf(_SC_PAGESIZE), room = wk_round_up(bytes + MARGIN, page);
    if (m->start && (size_t)(m->end - m->start) >= room)
        return;
    if (m->start)
        munmap(m->start - page, m->end - m->start + 2 * page);
    unsigned char *base =
        mmap(NULL, room + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    CHECK(base != MAP_FAILED && mprotect(base + page, room, PROT_READ | PROT_WRITE) == 0);
    m->start = base + page;
    m->end = m->start + room;
}

static size_t margin_before(const struct mapping *m)
{
    return WK_MIN(m->array - m->start, MARGIN);
}

static size_t margin_after(const struct mapping *m)
{
    return WK_MIN(m->end - m->array_end, MARGIN);
}

void *guarded_array(size_t bytes, int offset)
{
    CHECK(live < MAX_ARRAYS);
    struct mapping *m = &mappings[live];
    make_room(m, bytes + WK_MAX(offset, 0));
    live++;
    m->array = offset == AT_PAGE_END ? m->end - bytes : m->start + offset;
    m->array_end = m->array + bytes;
    memset(m->array - margin_before(m), FILL, margin_before(m) + bytes + margin_after(m));
    return m->array;
}

static bool untouched(const unsigned char *margin, size_t bytes)
{
    return bytes == 0 || (margin[0] == FILL && memcmp(margin, margin + 1, bytes - 1) == 0);
}

static void release_from(size_t first)
{
    while (live > first) {
        const struct mapping *m = &mappings[--live];
        CHECK_THAT(untouched(m->array - margin_before(m), margin_before(m)),
                   "bytes before array %zu were written", live - first);
        CHECK_THAT(untouched(m->array_end, margin_after(m)), "bytes after array %zu were written",
                   live - first);
    }
}

void guarded_release(bool check)
{
    if (check)
        release_from(0);
    live = 0;
    sweep_position[0] = '\0';
}

sweep sweep_start(size_t alignment)
{
    return (sweep){.alignment = alignment, .first_array = live};
}

bool sweep_next(sweep *s)
{
    release_from(s->first_array);
    /* Under emulation each length gets both guard pages and one misalignment, in rotation. */
    size_t offsets = WIDEST_VECTOR / s->alignment, each = test_is_emulated() ? 3 : offsets + 1;
    size_t turn = s->step % each;
    s->count = s->step++ / each;
    if (test_is_emulated() && turn == 2)
        turn += s->count / offsets + s->count % offsets;
    s->placement = turn == 0 ? AT_PAGE_END : (int)((turn - 1) % offsets * s->alignment);
    s->arrays = 0;
    sweep_position[0] = '\0';
    if (s->count <= LONGEST)
        snprintf(sweep_position, sizeof sweep_position, " (length %zu, placement %d)", s->count,
                 s->placement);
    return s->count <= LONGEST;
}

void *sweep_array(sweep *s, size_t bytes)
{
    /* Arrays differ in misalignment at odd lengths, and agree at even ones. */
    size_t shift = s->placement > 0 ? s->arrays++ * (s->count % 2) * 3 * s->alignment : 0;
    return guarded_array(bytes, s->placement == AT_PAGE_END
                                    ? AT_PAGE_END
                                    : (int)((s->placement + shift) % WIDEST_VECTOR));
}
