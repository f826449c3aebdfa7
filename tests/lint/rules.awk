# Judges the facts that tests/lint/rules gathers.

BEGIN {
    count = split("include base num collide solver world scene replay session host cmd", order)
    for (i = 1; i <= count; i++) rank[order[i]] = i

    # Sockets, clocks, threads and files; and printing or ending the process.
    outside = "^(uv_.*|lws_.*|pthread_.*|thrd_.*|mtx_.*|cnd_.*|timerfd_.*|epoll_.*|" \
        "socket|bind|connect|listen|accept4?|send(to|m?msg)?|recv(from|m?msg)?|p?poll|p?select|" \
        "getaddrinfo|clock|clock_.*|time|timespec_get|gettimeofday|(u|nano)?sleep|" \
        "(f|fd|fre)?open(at)?(64)?|creat|[fp]?(read|write)v?(64)?|f?close|f?sync|fflush|mmap(64)?|" \
        "[fl]?stat(64)?|opendir|mkdir|unlink|remove|rename|tmpfile|fork|exec.*|system|popen|" \
        "std(in|out|err)|v?[fd]?printf|f?puts|f?putc|putchar|perror|_?exit|getenv)$"

    # All that the world may take from the C library: none of it depends on the machine.
    for_world = "^(hw_.*|mem(cpy|move|set|cmp|chr)|str(n?len|n?cmp|r?chr)|v?snprintf|malloc|free|" \
        "(sqrt|fabs|copysign|floor|ceil|trunc|l?l?round|ldexp|frexp)f?|fe[gs]et(round|env)|" \
        "__assert_fail|__stack_chk_fail|__cpu_.*|__u?(div|mod|mul)[dt]i3|_GLOBAL_OFFSET_TABLE_)$"
}

function complain(text) {
    if (!((source, text) in said)) print source ": " text
    said[source, text] = failed = 1
}

# These public headers belong to their own folders, though they lie with the others.
function folder_of(path, parts) {
    if (path == "server/include/hawser/scene.h") return "scene"
    if (path == "server/include/hawser/recording.h") return "replay"
    split(path, parts, "/")
    return parts[1] == "server" ? parts[2] : parts[1]
}

function may_include(other) {
    if (other == folder || other == "proto") return 1
    if (other == "include" && source ~ /^clients\/c\/examples\//) return 1
    if (other == "clients") return folder == "cmd"
    return folder in rank && other in rank && rank[other] < rank[folder]
}

$1 == "source" {
    source = $2
    folder = folder_of(source)
    is_program = folder == "tests" || source ~ /^clients\/c\/examples\//
    is_world = source ~ /^proto\/curve\// || (folder in rank && rank[folder] <= rank["world"])
    if (source ~ /^server\// && !(folder in rank)) complain("its folder has no place in the order")
}

$1 == "include" && folder != "tests" && $2 ~ /^(server|proto|clients|tests)\// {
    if (!may_include(folder_of($2))) complain(folder "/ may not include " $2)
}

is_program { next }

$1 == "variable" { complain("mutable global " $2) }

$1 == "call" && $2 ~ outside && folder != "host" && folder != "cmd" {
    if (folder == "clients" && client_io_file == "") client_io_file = source
    if (folder != "clients") complain("only host/ and cmd/ may use " $2)
    else if (source != client_io_file) complain("uses " $2 ", but the client's I/O is in " client_io_file)
    next
}

$1 == "call" && is_world && $2 !~ for_world { complain("the world library may not use " $2) }

END { exit failed }
