/* Takes the search for contacts along a batch, one run of links at a time. */
#include "solver/search.h"

static void search_links(rope_batch *batch, const nearby *near, int first, int end, mask chosen) {
    if (near->longest[HW_BLOCK] + near->longest[HW_FACE] + near->longest[HW_EDGE] == 0) return;
    if (first == 0) VARIANT(search_particle)(batch, near, 0, chosen);
    for (int link = first; link < end; link++) {
        chosen = m_and(chosen, has_link(batch, link));
        VARIANT(search_particle)(batch, near, link + 1, chosen);
        if (near->longest[HW_EDGE] > 0) VARIANT(search_link)(batch, near, link, chosen);
    }
}

void VARIANT(contacts_search)(rope_batch *batch, mask chosen) {
    for (int i = 0; i <= batch->longest; i++) {
        batch->touches[i].searched_move =
            v_select(chosen, batch->work[i].move, batch->touches[i].searched_move);
    }
    chosen = m_without(m_and(chosen, w_less(W(0), batch->terms->radius)), batch->asleep);
    nearby *run = batch->runs, *single = run + (batch->longest + RUN_LINKS - 1) / RUN_LINKS;
    for (int first = 0; first < batch->longest; first += RUN_LINKS, run++) {
        int end = first + RUN_LINKS < batch->longest ? first + RUN_LINKS : batch->longest;
        chosen = m_and(chosen, has_link(batch, first));
        mask crowded = VARIANT(nearby_refresh)(batch, run, first, end, chosen, true);
        search_links(batch, run, first, end, m_without(chosen, crowded));

        /* Among many small triangles, each link asks for its own. */
        for (int link = first; link < end && m_any(crowded); link++) {
            crowded = m_and(crowded, has_link(batch, link));
            VARIANT(nearby_refresh)(batch, single, link, link + 1, crowded, false);
            search_links(batch, single, link, link + 1, crowded);
        }
    }
}
