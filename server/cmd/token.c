/* `hawser token`: makes a server's key, or connect tokens under one. */
#include "base/memory.h"
#include "cmd/cmd.h"
#include "cmd/key_file.h"
#include "cmd/options.h"
#include "host/disk_file.h"

#include <errno.h>
#include <fcntl.h>
#include <hawser/token.h>
#include <sodium.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct token_options {
    hwc_token_def def;
    const char *key_file, *out;
    bool new_key, no_key, binary;
    int role;
    uint64_t life, timeout;
} token_options;

/* Only its owner may read the file. An old key would be lost for good, so none is replaced. */
static int write_secret(const token_options *options, const void *bytes, size_t size) {
    if (!options->out) {
        (void)fwrite(bytes, 1, size, stdout);
        return CMD_OK;
    }
    int flags = O_WRONLY | O_CREAT | O_CLOEXEC | (options->new_key ? O_EXCL : O_TRUNC);
    int file = open(options->out, flags, 0600);
    struct stat old;
    bool is_private = file >= 0 && fstat(file, &old) == 0 &&
                      (!S_ISREG(old.st_mode) || !(old.st_mode & 077) || fchmod(file, 0600) == 0);
    errno = is_private ? ENOSPC : errno; /* which a short write does not set */
    bool written = is_private && write(file, bytes, size) == (ssize_t)size;
    if (file >= 0 && close(file) != 0) written = false;
    if (written) return CMD_OK;
    int failure = errno;
    if (file >= 0 && options->new_key) (void)unlink(options->out); /* or it bars the next try */
    return cmd_fail("cannot write %s: %s", options->out, strerror(failure));
}

static int make_key(const token_options *options) {
    uint8_t key[HWC_KEY_BYTES];
    char text[2 * sizeof key + 1];
    hwc_error error;
    if (hwc_key_make(key, &error) != HWC_OK) return cmd_fail("%s", error.message);
    if (options->binary) return write_secret(options, key, sizeof key);
    sodium_bin2hex(text, sizeof text, key, sizeof key);
    text[sizeof text - 1] = '\n';
    return write_secret(options, text, sizeof text);
}

static int make_token(const token_options *options) {
    if (options->out && options->key_file && hw_disk_is_same(options->out, options->key_file))
        return cmd_fail("--out: %s is the key's own file", options->out);
    cmd_key key = {0};
    hw_error fault;
    if (!options->no_key && cmd_find_key(options->key_file, &key, &fault) != HW_OK)
        return cmd_fail_option(&fault);
    if (!key.exists && !options->no_key)
        return cmd_fail("a token needs the server's key: give --key-file, set " CMD_KEY_VARIABLE
                        ", or give --no-key for a server without one");
    uint8_t token[HWC_TOKEN_BYTES];
    char text[sodium_base64_ENCODED_LEN(sizeof token, sodium_base64_VARIANT_ORIGINAL)];
    hwc_error error;
    if (hwc_token_issue(&options->def, key.exists ? key.bytes : NULL, token, &error) != HWC_OK)
        return cmd_fail("%s", error.message);
    if (options->binary) return write_secret(options, token, sizeof token);
    sodium_bin2base64(text, sizeof text, token, sizeof token, sodium_base64_VARIANT_ORIGINAL);
    text[sizeof text - 1] = '\n';
    return write_secret(options, text, sizeof text);
}

int cmd_token(int argc, char **argv) {
    hwc_token_def defaults = hwc_token_default();
    token_options options = {.def = defaults, .life = defaults.life, .timeout = defaults.timeout};
    const cmd_option rows[] = {
        {"--new-key", NULL, "make a server's key, and no token", .flag = &options.new_key},
        {"--key-file", "FILE", "the server's key; or set " CMD_KEY_VARIABLE,
         .text = &options.key_file},
        {"--no-key", NULL, "for a server without a key", .flag = &options.no_key},
        {"--role", "viewer|player|host", "what its bearer may do (viewer)",
         .choice = &options.role},
        {"--world", "NAME", "which of the server's worlds (the first)", .text = &options.def.world},
        {"--body", "NAME", "a player's own body, from which its reach is measured",
         .text = &options.def.body},
        {"--client-id", "N", "the same in each of one client's tokens (a random one)",
         .count = &options.def.client_id, .min = 1},
        {"--life", "S", "how soon it must be used (60)", .count = &options.life, .min = 1,
         .max = 1e9},
        {"--timeout", "S", "the silence that ends its connection (15)", .count = &options.timeout,
         .min = 1, .max = 1e9},
        {"--binary", NULL, "write bytes, not a line of text", .flag = &options.binary},
        {"--out", "FILE", "write to a file that only you can read", .text = &options.out},
    };
    cmd_usage usage = {.operands = "[HOST:PORT...]",
                       .about = "Prints a connect token, in base64, for one connection to one of "
                                "these servers; or a new key, in hexadecimal.",
                       .max_operands = HW_TOKEN_MAX_SERVERS,
                       .options = rows,
                       .option_count = HW_COUNT_OF(rows)};
    cmd_arguments arguments;
    if (!cmd_parse(&usage, argc, argv, &arguments)) return arguments.exit_status;
    if (options.new_key && (arguments.operand_count > 0 || options.key_file || options.no_key))
        return cmd_fail("--new-key makes no token, so it takes no address and no key");
    if (options.new_key) return make_key(&options);
    if (arguments.operand_count == 0)
        return cmd_fail("expected a server's HOST:PORT, or --new-key; see hawser token --help");
    if (options.no_key && options.key_file) return cmd_fail("--no-key cannot go with --key-file");
    options.def.role = (hwc_role)options.role;
    options.def.life = (uint32_t)options.life;
    options.def.timeout = (uint32_t)options.timeout;
    options.def.servers = (const char *const *)arguments.operands;
    options.def.server_count = (uint32_t)arguments.operand_count;
    return make_token(&options);
}
