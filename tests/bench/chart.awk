# Draws cost against stretch as SVG, from the JSON lines that the benchmark saves.

BEGIN {
    FS = "\""
    split("hang loads", workloads, " ")
    title["hang"] = "Hanging ropes: 1.5 m, 40 links"; bound["hang"] = 0.01
    title["loads"] = "Wrecking balls: 1,000 kg on 5 m, 50 links"; bound["loads"] = 0.1
    split("bullet xpbd direct", engines, " ")
    label["bullet"] = "Bullet"; colour["bullet"] = "#b45309"
    label["xpbd"] = "XPBD"; colour["xpbd"] = "#6b7280"
    label["direct"] = "Hawser"; colour["direct"] = "#1d4ed8"
    split("0.001 0.01 0.1 1 10 100 1,000 10,000 100,000", decades, " ")
    top = 56; width = 350; height = 300
}

$2 == "name" {
    value[$4] = substr($7, 3) + 0
    if (split($4, words, ".") == 5 && words[3] == "tried" && words[5] == "time") {
        series = words[1] "." words[2]
        tried[series, ++count[series]] = series ".tried." words[4]
    }
}

function x_of(stretch) { return left + width * (log(stretch) / log(10) + 3) / 7 }
function y_of(time) { return top + height * (1 - log(time) / log(10) / 5) }

function text(x, y, style, words) { printf "<text x='%.0f' y='%.0f' %s>%s</text>\n", x, y, style, words }

function line(x1, y1, x2, y2, style) {
    printf "<path d='M%.0f %.0fL%.0f %.0f' %s/>\n", x1, y1, x2, y2, style
}

function axes(workload, i) {
    for (i = -3; i <= 4; i++) {
        line(x_of(10 ^ i), top, x_of(10 ^ i), top + height, "stroke='#e5e7eb'")
        text(x_of(10 ^ i), top + height + 16, "text-anchor='middle'", decades[i + 4])
    }
    for (i = 0; i <= 5; i++) {
        line(left, y_of(10 ^ i), left + width, y_of(10 ^ i), "stroke='#e5e7eb'")
        text(left - 6, y_of(10 ^ i) + 4, "text-anchor='end'", decades[i + 4])
    }
    line(x_of(bound[workload]), top, x_of(bound[workload]), top + height,
         "stroke='#111827' stroke-dasharray='4 3'")
    text(x_of(bound[workload]) + 4, top + height - 6, "", "accurate to the left")
    text(left, 22, "font-size='14' font-weight='bold'", title[workload])
    text(left - 48, top - 14, "", "ns per particle per tick")
    text(left + width / 2, top + height + 36, "text-anchor='middle'", "worst stretch, %")
}

function dot(name, engine, radius, stretch) {
    stretch = value[name ".stretch"]
    if (stretch <= 0 || stretch > 1e4 || value[name ".time"] <= 0) return
    printf "<circle cx='%.0f' cy='%.0f' r='%s' fill='%s'/>\n", x_of(stretch),
           y_of(value[name ".time"]), radius, colour[engine]
}

function plot(workload, engine, order, series, i) {
    series = workload "." engine
    if (!((series ".time") in value)) {
        print "the results lack " series ".time; run make bench" >"/dev/stderr"
        exit 1
    }
    print "<g opacity='0.45'>"
    for (i = 1; i <= count[series]; i++) dot(tried[series, i], engine, 2.5)
    print "</g>"
    dot(series, engine, 6)
    text(left + 130 + 60 * order, top - 14, "font-weight='bold' fill='" colour[engine] "'", label[engine])
}

END {
    print "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 880 406' font-family='sans-serif'"
    print "font-size='11' fill='#111827'><rect width='880' height='406' fill='white'/>"
    for (w = 1; w <= 2; w++) {
        left = 64 + 436 * (w - 1)
        axes(workloads[w])
        for (e = 1; e <= 3; e++) plot(workloads[w], engines[e], e)
    }
    print "</svg>"
}
