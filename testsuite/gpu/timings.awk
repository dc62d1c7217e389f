# Makes the table of timings from lines of NAME OURS THEIRS. A time that is missing is "-".
BEGIN {
    MEAN_TARGET = 1.00
    WORST_TARGET = 1.15
    format = "%-14s %10s %10s %7s\n"
    printf format, "benchmark", "ptxcc, ms", "nvcc, ms", "ratio"
}

$2 + 0 > 0 && $3 + 0 > 0 {
    ratio = $2 / $3
    printf format, $1, $2, $3, sprintf("%.3f", ratio)
    logarithms += log(ratio)
    compared++
    if (ratio > worst) {
        worst = ratio
        worst_name = $1
    }
    next
}

{ printf format, $1, $2, $3, "-" }

# A benchmark with no ratio might have been the worst, so no target is met without it.
function verdict(figure, target) {
    return sprintf("target %.2f: %s", target,
        figure > target ? "missed" : compared < NR ? "unknown" : "met")
}

END {
    printf "%d of %d compared\n", compared, NR
    if (compared) {
        mean = exp(logarithms / compared)
        printf "geometric mean %.3f; %s\n", mean, verdict(mean, MEAN_TARGET)
        printf "worst %.3f, %s; %s\n", worst, worst_name, verdict(worst, WORST_TARGET)
    }
}
