# Prometheus rules for a Hawser server.
groups:
  - name: hawser
    rules:
      - alert: HawserWorldsStalled
        expr: hawser_stalled_worlds > 0
        for: 1m
        annotations: {summary: "Ticks have stopped in {{ $value }} worlds on {{ $labels.instance }}."}
      - alert: HawserDropsTicks
        expr: rate(hawser_dropped_ticks_total[5m]) > 0.01 * rate(hawser_ticks_total[5m])
        for: 5m
        annotations: {summary: "{{ $labels.instance }} drops over 1 % of its ticks."}
      - alert: HawserTicksLate
        expr: histogram_quantile(0.99, rate(hawser_tick_lateness_seconds_bucket[5m])) > 0.008
        for: 10m
        annotations: {summary: "{{ $labels.instance }} is running out of processor time."}
      - alert: HawserFull
        expr: rate(hawser_refusals_total{reason="full"}[5m]) > 0
        annotations: {summary: "{{ $labels.instance }} turns clients away."}
      - alert: HawserRecordingFails
        expr: increase(hawser_recording_errors_total[10m]) > 0
        annotations: {summary: "{{ $labels.instance }} could not resume a world as it is."}
