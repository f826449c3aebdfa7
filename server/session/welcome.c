/* Greeting a client, and granting what it wishes to be sent. */
#include "session/state.h"

#include <math.h>
#include <string.h>

#define COARSEST_GRID 4
#define ERROR_MARGIN 1.016 /* a thing at rest may lie a little off its grid */
#define LONGEST_INTERVAL 10.0

/* In each of these, a wish that is not a number leaves the choice to the server. */
static uint32_t grid_for(double precision) {
    if (!(precision > 0)) return HW_GRID_BITS_DEFAULT;
    uint32_t bits = COARSEST_GRID;
    while (bits < HW_FINEST_GRID && ERROR_MARGIN * ldexp(0.5, -(int)bits) > precision) bits++;
    return bits;
}

static uint32_t surveys_for(const hw_session *session, double rate) {
    if (!(rate > 0)) return 1;
    double surveys = session->snapshot_rate / fmax(rate, 1 / LONGEST_INTERVAL);
    return (uint32_t)fmax(round(surveys), 1);
}

void hw_grant_wishes(hw_peer *peer, const hawser_Wishes *wishes) {
    const hw_session *session = peer->session;
    unsigned channels = (wishes->tension ? HW_CHANNEL_TENSION : 0) |
                        (wishes->grabs ? HW_CHANNEL_GRABS : 0) |
                        (wishes->contacts ? HW_CHANNEL_CONTACTS : 0);
    if (channels & ~peer->channels) peer->news = (hw_bookmark){0}; /* for what lies at rest */
    peer->channels = channels;
    peer->grid_bits = grid_for(wishes->precision);
    peer->surveys_per_snapshot = surveys_for(session, wishes->snapshot_rate);

    hawser_Wishes *granted = &peer->granted;
    bool homes = peer->welcomed ? granted->homes : wishes->homes;
    *granted = *wishes;
    granted->homes = homes;
    granted->radius = wishes->radius > 0 ? fmin(wishes->radius, 4 * HW_MAX_COORDINATE) : 0;
    granted->budget = wishes->budget > 0
                          ? fmin(fmax(wishes->budget, HW_LEAST_BUDGET), session->budget)
                          : session->budget;
    granted->snapshot_rate = session->snapshot_rate / peer->surveys_per_snapshot;
    granted->precision = ERROR_MARGIN * ldexp(0.5, -(int)peer->grid_bits);
    if (granted->budget > peer->pace.budget && peer->pace.rate == peer->pace.budget)
        peer->pace.rate = 0;
    peer->pace.budget = granted->budget;
    peer->pace.interval = 1 / granted->snapshot_rate;
}

void hw_welcome(hw_peer *peer, const hawser_ClientMessage *message) {
    const hw_session *session = peer->session;
    if (!message->has_hello) {
        hw_peer_fail(peer, "the client's first message is no Hello");
        return;
    }
    if (message->hello.protocol_version != HW_PROTOCOL_VERSION) {
        hw_peer_fail(peer, "the server speaks protocol version %d, and the client %u",
                     HW_PROTOCOL_VERSION, (unsigned)message->hello.protocol_version);
        return;
    }
    hw_grant_wishes(peer, &message->hello.wishes);
    const hw_player_limits *limits = &session->limits;
    hawser_ServerMessage reply = {.has_welcome = true,
                                  .welcome = {.protocol_version = HW_PROTOCOL_VERSION,
                                              .tick_rate = session->view.tick_rate,
                                              .has_granted = true,
                                              .granted = peer->granted,
                                              .simulation_version = hw_simulation_version(),
                                              .live = session->helm.world != NULL,
                                              .role = peer->pass.role,
                                              .client_id = peer->pass.client_id,
                                              .visit = peer->visit,
                                              .has_gravity = true,
                                              .gravity = hw_show_vector(session->view.gravity),
                                              .has_limits = peer->pass.role == hawser_Role_PLAYER,
                                              .limits = {limits->reach, limits->max_force,
                                                         limits->max_speed, limits->hands}}};
    memcpy(reply.welcome.world, session->name, sizeof session->name);
    hw_peer_send(peer, &reply);
    peer->welcomed = true;
    hw_news_begin(peer);
}
