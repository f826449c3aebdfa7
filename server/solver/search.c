/* Takes the search for contacts along a batch, one run of links at a time. */
#include "solver/search.h"

static void search_links(rope_batch *batch, const nearby *near, int first, int end, mask chosen) {
    int link_stoppers = near->longest[HW_BLOCK] + near->longest[HW_EDGE];
    mask among_movers = m_and(chosen, w_less(near->lasting, W(1)));
    batch->unsettled = m_or(batch->unsettled, among_movers);
    if (near->longest[HW_PLANE] + near->longest[HW_FACE] + link_stoppers == 0) return;
    batch->among_still = !m_any(among_movers);
    for (int link = first; link < end; link++) {
        mask wanted = m_and(m_and(chosen, has_link(batch, link)), batch->touches[link].wanted);
        if (!m_any(wanted)) continue;
        if (link == 0) VARIANT(search_particle)(batch, near, 0, wanted);
        VARIANT(search_particle)(batch, near, link + 1, wanted);
        if (link_stoppers > 0) VARIANT(search_link)(batch, near, link, wanted);
    }
    batch->among_still = false;
}

static void search_colliders(rope_batch *batch, mask chosen) {
    nearby *single = batch->runs, *run = single + 1;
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

void VARIANT(contacts_search)(rope_batch *batch, mask chosen) {
    chosen = m_without(m_and(chosen, w_less(W(0), batch->terms->radius)), batch->asleep);
    if (batch->input->gather != NULL) search_colliders(batch, chosen);
    if (batch->search_island != NULL && m_any(chosen)) batch->search_island(batch);
}
