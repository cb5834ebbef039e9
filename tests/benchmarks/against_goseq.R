# R goseq's fit and p-values, for the genes and terms that against_goseq.py wrote to the folder.
suppressMessages(library(goseq))
setwd(commandArgs(TRUE)[1])
genes <- read.delim("genes.tsv")
members <- read.delim("members.tsv")
fit <- nullp(setNames(genes$chosen, genes$gene), bias.data = genes$covariate, plot.fit = FALSE)
save <- function(table, name) write.table(table, name, sep = "\t", quote = FALSE, row.names = FALSE)
save(fit, "fit.tsv")
save(suppressMessages(goseq(fit, gene2cat = members)), "tests.tsv")
