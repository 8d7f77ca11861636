# Rscript peer.R sets DIR NAME... writes those sets of mlbench, modeldata or kernlab there as CSV.
# Rscript peer.R c50 FILE prints C5.0's accuracy and mean leaves on a CSV whose
# columns are fold, action, and the inputs. Each
# fold from 0 up is held out in turn; fold -1 is always learned from.
args <- commandArgs(trailingOnly = TRUE)

if (args[1] == "sets") {
  for (name in args[-(1:2)]) {
    data(list = name, package = intersect(c("mlbench", "modeldata", "kernlab"), .packages(all.available = TRUE)))
    set <- as.data.frame(get(name))
    set$Id <- NULL
    for (column in names(set)) {
      values <- set[[column]]
      if (is.factor(values) && !is.ordered(values)) levels(set[[column]]) <- paste0("v", seq_along(levels(values)))
    }
    write.csv(set, file.path(args[2], paste0(name, ".csv")), row.names = FALSE, na = "")
  }
} else {
  log <- read.csv(args[2], stringsAsFactors = TRUE, na.strings = "")
  inputs <- log[, -(1:2), drop = FALSE]
  right <- 0
  leaves <- c()
  for (fold in setdiff(unique(log$fold), -1)) {
    held <- log$fold == fold
    # C5.0 stops at an input that never varies.
    varies <- sapply(inputs[!held, , drop = FALSE], function(x) length(unique(na.omit(x))) > 1)
    if (any(varies)) {
      model <- C50::C5.0(inputs[!held, varies, drop = FALSE], log$action[!held])
      said <- predict(model, inputs[held, varies, drop = FALSE])
      leaves <- c(leaves, model$size)
    } else {
      said <- names(which.max(table(log$action[!held])))
      leaves <- c(leaves, 1)
    }
    right <- right + sum(said == log$action[held])
  }
  cat(right / sum(log$fold >= 0), mean(leaves), "\n")
}
