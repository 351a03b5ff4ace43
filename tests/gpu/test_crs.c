#include "gpu/card.h"
#include "seismic/crs_reference.h"

static void search_on_card(crs_case *c)
{
    wk_crs_state moved = {card_copy(c->state.surfaces, c->cells * sizeof(wk_crs_surface)),
                          card_copy(c->state.coherence, c->cells * sizeof(float)),
                          card_copy(c->state.stack, c->cells * sizeof(float)), c->state.wanted};
    wk_gather kept = c->gathers[0];
    size_t samples = kept.axis.samples;
    size_t floats =
        kept.traces ? (size_t)(trace_of(&kept, kept.traces - 1) - kept.data) + samples : 0;
    c->gathers[0].data = card_copy(kept.data, floats * sizeof(float));
    CHECK_OK(wk_crs_search_f32(&c->line, c->trials, c->trial_count, &c->options, &moved));
    card_release(c->state.surfaces, moved.surfaces, c->cells * sizeof(wk_crs_surface));
    card_release(c->state.coherence, moved.coherence, c->cells * sizeof(float));
    card_release(c->state.stack, moved.stack, c->cells * sizeof(float));
    card_release(NULL, c->gathers[0].data, 0);
    c->gathers[0] = kept;
}

TEST(a_search_matches_the_definition)
{
    wk_run run = card_run();
    size_t compared = 0;
    for (size_t round = 0; round < 14; round++) {
        crs_case c;
        make_crs_case(&c, round < 2 ? round + 1 : 20 + random_below(100), 6);
        c.options.run = run;
        if (round % 2)
            search_on_card(&c);
        else
            CHECK_OK(wk_crs_search_f32(&c.line, c.trials, c.trial_count, &c.options, &c.state));
        compared += check_crs_case(&c);
    }
    CHECK(compared > 100);
}

TEST(results_go_in_pieces_where_memory_is_short)
{
    crs_case c;
    do
        make_crs_case(&c, 300, 2);
    while (c.line.count < 4 || c.trial_count < 4);
    c.options.run = card_run();
    card_limit_memory(80000);
    CHECK_OK(wk_crs_search_f32(&c.line, c.trials, c.trial_count, &c.options, &c.state));
    check_crs_case(&c);
    card_limit_memory(1000);
    CHECK_FAILS(wk_crs_search_f32(&c.line, c.trials, c.trial_count, &c.options, &c.state),
                WK_ERROR_MEMORY, "out of GPU memory");
}
