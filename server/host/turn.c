/* One turn of a world: lending it to a worker, what that does, and taking it back. */
#include "host/hosted.h"

#include <inttypes.h>
#include <stdio.h>

#define COMPLAINT_INTERVAL (5 * HW_SECOND)

/* A world is overloaded after this many ticks in a row that each took over half their period. */
#define HEAVY_TICKS 3

static double worst_stretch(const hw_world *world) {
    double worst = 0;
    for (hw_rope_id rope = {0}; hw_rope_next(world, &rope);) {
        hw_rope_info info;
        if (hw_rope_describe(world, rope, &info) != HW_OK) continue;
        double stretch = hw_rope_length(world, rope) / info.rest_length - 1;
        if (stretch > worst) worst = stretch;
    }
    return worst;
}

static void run_ticks(hw_hosted *world) {
    hw_turn *turn = &world->turn;
    hw_session *session = world->session;
    double late = (double)(turn->began - turn->due) / (double)turn->period;
    hw_session_note_stall(session, late + (double)(turn->dropped - turn->dropped_before));
    turn->dropped_before = turn->dropped;
    hw_session_apply_input(session, turn->began);
    for (uint32_t due = hw_session_ticks_due(session); turn->ticks < due; turn->ticks++) {
        hw_time began = hw_server_now(world->server);
        turn->has_ended = !world->source.advance(world->source.user);
        if (turn->has_ended) {
            hw_session_finish(session);
            return;
        }
        hw_session_note_cost(session, hw_server_now(world->server) - began);
        hw_session_publish(session, turn->dropped);
    }
}

static void take_readings(hw_hosted *world) {
    hw_turn *turn = &world->turn;
    const hw_served_world *source = &world->source;
    turn->tick = source->view.tick(source->view.source);
    turn->is_paused = hw_session_is_paused(world->session);
    if (!world->server->def.measures_stretch || !source->world || turn->began < turn->next_measure)
        return;
    turn->worst_stretch = worst_stretch(source->world);
    turn->next_measure = turn->began + HW_SECOND;
}

static void run_turn(hw_job *job) {
    hw_hosted *world = (hw_hosted *)job;
    hw_turn *turn = &world->turn;
    turn->began = hw_server_now(world->server);
    turn->ticks = 0;
    for (hw_errand *errand = turn->errands; errand; errand = errand->next)
        errand->run(errand, &world->source, world->session);
    if (turn->is_due) run_ticks(world);
    hw_session_flush(world->session, turn->began);
    take_readings(world);
    if (world->source.after_turn)
        world->source.after_turn(world->source.user, turn->is_paused, turn->began);
    turn->ended = hw_server_now(world->server);
}

static void log_drops(hw_hosted *world, hw_time now) {
    const hw_gateway_def *gateway = &world->server->def.gateway;
    uint64_t dropped = world->facts.dropped_ticks;
    if (dropped == world->drops_logged || now < world->next_complaint || !gateway->log) return;
    char line[160];
    snprintf(line, sizeof line, "warning: %s fell behind and dropped %" PRIu64 " ticks",
             world->facts.name, dropped - world->drops_logged);
    gateway->log(gateway->user, line);
    world->drops_logged = dropped;
    world->next_complaint = now + COMPLAINT_INTERVAL;
}

static void count_tick(hw_hosted *world, hw_time now) {
    hw_server_stats *stats = &world->server->stats;
    const hw_turn *turn = &world->turn;
    uint64_t dropped = hw_tick_clock_dropped(&world->clock);
    hw_tick_clock_advance(&world->clock, now);
    world->heavy_ticks = 2 * world->job.processor_time > turn->period ? world->heavy_ticks + 1 : 0;
    world->facts.is_overloaded = world->heavy_ticks >= HEAVY_TICKS;
    if (turn->ticks == 0) return;
    dropped = hw_tick_clock_dropped(&world->clock) - dropped;
    world->facts.dropped_ticks += dropped;
    stats->dropped_ticks += dropped;
    stats->ticks += turn->ticks;
    hw_histogram_add(&stats->tick_time, turn->ended - turn->began);
    hw_histogram_add(&stats->lateness, turn->began - turn->due);
}

static void rest(hw_hosted *world, hw_time now) {
    hw_time wake = now + HW_LONGEST_SLEEP;
    if (!world->facts.has_ended && world->clock.due < wake) wake = world->clock.due;
    hw_server_wake_at(world, world->errands || world->facts.is_closing ? now : wake);
}

static void end_turn(hw_job *job) {
    hw_hosted *world = (hw_hosted *)job;
    hw_server *server = world->server;
    const hw_turn *turn = &world->turn;
    world->is_lent = false;
    hw_room_reclaim(world->room);

    /* Sending is part of a tick's cost, so the clock is told only now. */
    hw_time now = hw_server_now(server);
    if (turn->is_due) count_tick(world, now);
    if (turn->is_due && turn->has_ended) {
        world->facts.has_ended = true;
        server->ended_count++;
        server->last_end = now;
    }
    world->facts.is_paused = turn->is_paused;
    world->facts.tick = turn->tick;
    world->facts.worst_stretch = turn->worst_stretch;
    world->facts.processor_time += job->processor_time;
    log_drops(world, now);
    for (hw_errand *errand = turn->errands, *next; errand; errand = next) {
        hw_world_facts facts = hw_hosted_facts(world);
        next = errand->next;
        errand->done(errand, &facts);
    }
    rest(world, now);
}

static void run_closing(hw_job *job) {
    hw_hosted *world = (hw_hosted *)job;
    hw_errand *last = world->last_errand;
    if (last) last->run(last, &world->source, world->session);
    hw_session_destroy(world->session);
    if (world->source.close) world->source.close(world->source.user);
}

static void end_closing(hw_job *job) {
    hw_hosted *world = (hw_hosted *)job;
    hw_errand *last = world->last_errand;
    hw_world_facts facts = hw_hosted_facts(world);
    hw_server_remove(world);
    if (last) last->done(last, &facts);
}

/* Worlds that cannot keep up get only the processor time that the others leave. */
static void hand_over(hw_hosted *world, hw_job job) {
    hw_server *server = world->server;
    bool is_slow = world->facts.is_overloaded && server->world_count > 1;
    world->job = job;
    world->is_lent = true;
    server->places[world->place].wake = HW_NEVER;
    if (server->crew) {
        hw_crew_hand_in(is_slow ? server->slow_crew : server->crew, &world->job);
    } else {
        job.run(&world->job);
        job.done(&world->job);
    }
}

void hw_turn_start(hw_hosted *world, hw_time now) {
    if (world->facts.is_closing && !world->errands) {
        hw_room_close(world->room, world->closing_reason);
        world->room = NULL;
        hand_over(world, (hw_job){.run = run_closing, .done = end_closing});
        return;
    }
    hw_turn *turn = &world->turn;
    turn->is_due = !world->facts.has_ended && !world->facts.is_closing && world->clock.due <= now;
    bool is_awaited = world->errands || hw_room_clients(world->room) > 0;
    if (!turn->is_due && !is_awaited) {
        rest(world, now);
        return;
    }
    turn->errands = world->errands;
    world->errands = NULL;
    turn->due = world->clock.due;
    turn->period = world->clock.period;
    turn->dropped = hw_tick_clock_dropped(&world->clock);
    hw_room_lend(world->room);
    hand_over(world, (hw_job){.run = run_turn, .done = end_turn, .can_wait = !is_awaited});
}

hw_world_facts hw_hosted_facts(const hw_hosted *world) {
    hw_world_facts facts = world->facts;
    hw_time late = hw_server_now(world->server) - world->clock.due;
    facts.clients = world->room ? hw_room_clients(world->room) : 0;
    facts.overdue = !facts.has_ended && late > 0 ? late : 0;
    return facts;
}

static void call_soon(hw_hosted *world) {
    const hw_server_def *def = &world->server->def;
    if (world->is_lent) return;
    hw_server_wake_at(world, hw_server_now(world->server));
    if (def->wake) def->wake(def->gateway.user);
}

void hw_hosted_send(hw_hosted *world, hw_errand *errand) {
    hw_errand **link = &world->errands;
    while (*link) link = &(*link)->next;
    errand->next = NULL;
    *link = errand;
    call_soon(world);
}

void hw_hosted_reopen(hw_hosted *world, double tick_rate, const char *reason) {
    hw_room_empty(world->room, reason);
    world->clock = hw_tick_clock_start(tick_rate, hw_server_now(world->server));
    world->turn.dropped_before = 0;
    world->facts.tick_rate = tick_rate;
}

void hw_hosted_close(hw_hosted *world, const char *reason, hw_errand *last) {
    world->facts.is_closing = true;
    world->closing_reason = reason;
    world->last_errand = last;
    call_soon(world);
}
