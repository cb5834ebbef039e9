// The results of nf-core/differentialabundance, as they are.

// Each contrast's table, by the contrast's name.
def contrastTables(folder) {
    // The whole tables only: the filtered ones lack the genes that make the background.
    def ending = /\.(deseq2|limma|dream)\.results\.tsv$/
    def start = [folder.resolve('tables/differential'), folder].find { path -> path.isDirectory() }
    def tables = filesUnder(start).findAll { path -> path.name =~ ending }.toSorted { path -> path.toString() }
    if (!tables) {
        error("--input: ${folder} has no table such as CONTRAST.deseq2.results.tsv; give nf-core/differentialabundance's results, or a samplesheet.")
    }
    // A contrast that was tested in several ways also takes the tool's name, or its folder's too.
    def namings = [
        { path -> path.name.replaceFirst(ending, '') },
        { path -> path.name - '.results.tsv' },
        { path -> start.relativize(path).toString() - '.results.tsv' },
    ]
    def naming = namings.find { each -> tables.collect { path -> each.call(path).toLowerCase() }.toSet().size() == tables.size() }
    if (!naming) {
        error("--input: the names of two tables in ${folder} differ only in case; rename one.")
    }
    return tables.collectEntries { path -> [naming.call(path), path] }
}

def filesUnder(folder) {
    return folder.listFiles().toList().collectMany { path -> path.isDirectory() ? filesUnder(path) : [path] }
}
