/* A climbing game for a terminal, which answers its keys at once however far away its server is.
 *
 *     build/hawser serve clients/c/examples/climbing/cliff.yaml
 *     build/examples/climbing [HOST:PORT [red|blue [ROUND_TRIP_MS]]]
 *
 * From a pipe it takes a key every tenth of a second, and prints only the last picture. */
#include "climber.h"
#include "slow_link.h"

#include <math.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>

enum { COLUMNS = 78, ROWS = 21, CONTROL_C = 3 };

typedef struct game {
    slow_link link;
    predictor ahead;
    const char *name;
    bool is_live; /* on a terminal */
    char picture[ROWS][COLUMNS + 1];
} game;

static void plot(game *self, double x, double y, char mark) {
    double column = round(5 * (x + 4)), row = ROWS - 2 - floor(2 * y);
    if (column >= 0 && column < COLUMNS && row >= 0 && row < ROWS)
        self->picture[(int)row][(int)column] = mark;
}

static void plot_colliders(game *self, const hw_world *world) {
    hw_collider_info info;
    for (hw_collider_id id = {0}; hw_collider_next(world, &id);) {
        if (hw_collider_describe(world, id, &info) != HW_OK) continue;
        double width = info.shape.kind == HW_SHAPE_PLANE ? 40 : info.shape.size.x;
        for (int step = 0; step <= 200; step++)
            plot(self, info.position.x + width * (step / 200.0 - 0.5), info.position.y - 0.1, '=');
    }
}

static void draw(game *self, hw_body_id own) {
    const hw_world *world = self->ahead.predicted;
    for (int row = 0; row < ROWS; row++) memset(self->picture[row], ' ', COLUMNS);
    plot_colliders(self, world);
    for (hw_rope_id rope = {0}; hw_rope_next(world, &rope);) {
        hw_vec3 points[256];
        uint32_t count = hw_rope_points(world, rope, points, 256);
        for (uint32_t index = 0; index < count && index < 256; index++)
            plot(self, points[index].x, points[index].y, ':');
    }
    hw_body_info info;
    double height = 0;
    for (hw_body_id body = {0}; hw_body_next(world, &body);) {
        if (hw_body_describe(world, body, &info) != HW_OK) continue;
        plot(self, info.position.x, info.position.y, body.index == own.index ? '@' : 'o');
        if (body.index == own.index) height = info.position.y;
    }
    if (self->is_live) fputs("\033[H", stdout);
    for (int row = 0; row < ROWS; row++) puts(self->picture[row]);
    printf("height %5.2f m, round trip %3.0f ms, %llu ticks corrected\n" CLIMBER_KEYS "\n", height,
           1e3 * hwc_get_info(self->ahead.client).round_trip,
           (unsigned long long)self->ahead.corrections);
    (void)fflush(stdout);
}

/* 0 if none waits, and 'q' at the end of the input. */
static int read_key(void) {
    unsigned char key = 0;
    if (poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, 0) <= 0) return 0;
    return read(STDIN_FILENO, &key, 1) == 1 && key != CONTROL_C ? key : 'q';
}

/* Returns NULL once the player quits, or else why the game ended. */
static const char *play(game *self) {
    hwc_client *client = self->ahead.client;
    int64_t due = slow_link_now();
    for (uint64_t frame = 0;; frame++) {
        hw_body_id body = {0};
        const hw_world *world = self->ahead.predicted;
        if (world && !hw_body_find(world, self->name, &body)) return "there is no such climber";
        int key = self->is_live || (world && frame % 6 == 0) ? read_key() : 0;
        if (world && (self->is_live || key == 'q')) draw(self, body);
        if (key == 'q') return NULL;
        if (world) climber_press(&self->ahead, body, key);

        slow_link_pump(&self->link, client);
        if (hwc_update(client, slow_link_now()) > HWC_CONNECTED) return hwc_reason(client);
        const char *problem = predictor_advance(&self->ahead);
        if (problem) return problem;
        double rate = hwc_get_info(client).tick_rate;
        int64_t period = (int64_t)(1e9 / (rate > 0 ? rate : 60)), now = slow_link_now();
        due = (due > now - period ? due : now) + period;
        if (due > now)
            nanosleep(&(struct timespec){(due - now) / 1000000000, (due - now) % 1000000000}, NULL);
    }
}

static const char *play_in_terminal(game *self) {
    struct termios before;
    self->is_live = isatty(STDOUT_FILENO) && tcgetattr(STDIN_FILENO, &before) == 0;
    if (!self->is_live) return play(self);
    struct termios raw = before;
    raw.c_lflag &= ~(tcflag_t)(ICANON | ECHO | ISIG);
    tcsetattr(STDIN_FILENO, TCSANOW, &raw);
    fputs("\033[2J", stdout);
    const char *problem = play(self);
    tcsetattr(STDIN_FILENO, TCSANOW, &before);
    return problem;
}

int main(int argc, char **argv) {
    static game self;
    const char *address = argc > 1 ? argv[1] : "127.0.0.1:7777";
    self.name = argc > 2 ? argv[2] : "red";
    self.link.delay = (int64_t)(0.5e6 * fmin(fmax(argc > 3 ? strtod(argv[3], NULL) : 150, 0), 800));

    /* A real game gets its token from a backend, which alone has the server's key. */
    hwc_token_def terms = hwc_token_default();
    terms.role = HWC_PLAYER;
    terms.body = self.name;
    terms.servers = &address;
    terms.server_count = 1;
    uint8_t token[HWC_TOKEN_BYTES];
    hwc_def def = hwc_default();
    def.token = token;
    hwc_error error;
    const char *problem = error.message;
    if (hwc_token_issue(&terms, NULL, token, &error) == HWC_OK &&
        hwc_create(&def, slow_link_send, &self.link, slow_link_now(), &self.ahead.client, &error) ==
            HWC_OK)
        problem = play_in_terminal(&self);
    if (problem) fprintf(stderr, "%s\n", problem);
    predictor_free(&self.ahead);
    hwc_destroy(self.ahead.client);
    slow_link_close(&self.link);
    return problem ? 2 : 0;
}
