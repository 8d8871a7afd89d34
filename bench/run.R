# Measures the installed package, on two threads, against its speed and memory targets.
#
#   Rscript bench/run.R [targets] [fixed] [paths] [sweep] [memory] [peers]
#
# Run it from the package's folder on an idle machine. No argument means every section. Each section
# replaces its own rows of vignettes/performance.csv. The sweep adds the real data sets if
# MULTISURF_DATA names their folder. Python peers run in MULTISURF_PYTHON, or else in python3.

library(multisurf)
options(multisurf.threads = 2, width = 200)

known <- c("targets", "fixed", "paths", "sweep", "memory", "peers")
sections <- commandArgs(trailingOnly = TRUE)
sections <- if (length(sections)) match.arg(sections, known, several.ok = TRUE) else known

for (name in c("timing", "data", "report", sections)) source(file.path("bench", paste0(name, ".R")))
source("bench/yardstick/yardstick.R", chdir = TRUE)

cat("Processor: ", processor_name(), "\nKernel: ", kernel_name(), "\n", sep = "")
for (section in sections) {
  set.seed(1)
  seconds <- time_once(function() {
    results <- match.fun(paste0("bench_", section))()
    print_results(results, section)
    save_results(results, section, "vignettes/performance.csv")
  })
  cat("The section took", round(seconds), "s.\n")
}
