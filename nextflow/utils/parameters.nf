// Parameters are declared once, in nextflow_schema.json: these functions check them against it and
// turn them into flags. A parameter that is not given leaves the command line its own default.

def groups() {
    def text = file("${moduleDir}/../nextflow_schema.json", glob: false).text
    return new groovy.json.JsonSlurper().parseText(text)['$defs']
}

def declarations() {
    return groups().values().collectEntries { group -> group['properties'] }
}

// A parameter as text, since the parsers differ in what they convert; null if it has its default.
def given(name) {
    def text = params.containsKey(name) ? params[name]?.toString() : null
    def usual = declarations()[name]?.get('default')
    return text && text != usual?.toString() ? text : null
}

def valueOf(name) {
    return given(name) ?: declarations()[name]['default']
}

// What is wrong with a value, or null.
def problemWith(text, declared) {
    def kinds = declared.anyOf ?: [declared]
    if (kinds.any { kind -> accepts(kind, text) }) {
        return null
    }
    def words = [integer: 'a whole number', number: 'a number', boolean: 'true or false']
    def expected = kinds.collect { kind ->
        def low = kind.minimum != null ? " from ${kind.minimum}" : kind.exclusiveMinimum != null ? " above ${kind.exclusiveMinimum}" : ''
        def high = kind.maximum == null ? '' : " up to ${kind.maximum}"
        kind['enum']?.join(' or ') ?: "${words[kind.type]}${low}${high}"
    }
    return "must be ${expected.join(' or ')}, not '${text}'"
}

def accepts(kind, text) {
    if (kind['enum'] || kind.type == 'boolean') {
        return text in (kind['enum'] ?: ['true', 'false'])
    }
    if (kind.type == 'string') {
        return true
    }
    if (!(kind.type == 'integer' ? text.isLong() : text.isBigDecimal())) {
        return false
    }
    def number = text.toBigDecimal()
    def isHighEnough = (kind.minimum == null || number >= kind.minimum) && (kind.exclusiveMinimum == null || number > kind.exclusiveMinimum)
    return isHighEnough && (kind.maximum == null || number <= kind.maximum)
}

def checkParameters() {
    def declared = declarations()
    def foreign = given('ignore_params')?.tokenize(', ') ?: []
    params.keySet().each { name ->
        if (!declared[name] && !(name in foreign) && !name.startsWith('config_profile_')) {
            def meant = name.replaceAll(/([A-Z])/, '_$1').replace('-', '_').toLowerCase()
            error("There is no parameter --${name}; ${declared[meant] ? 'write --' + meant : '--help lists them'}.")
        }
        def problem = declared[name] && given(name) ? problemWith(given(name), declared[name]) : null
        if (problem) {
            error("--${name} ${problem}.")
        }
    }
    if (workflow.containerEngine in ['apptainer', 'singularity'] && !given('container')) {
        error('Give --container with the path of the image, such as /images/ontosift.sif.')
    }
}

// The file that a parameter names, or [] if it is not given.
def fileParameter(name) {
    return given(name) ? checkedFile(name, given(name)) : []
}

// The files that a parameter names between commas.
def filesParameter(name) {
    return (given(name)?.tokenize(',') ?: []).collect { text -> checkedFile(name, text.trim()) }
}

def checkedFile(name, text) {
    def path = file(text, glob: false)
    if (problemWithFile(path)) {
        error("--${name}: ${problemWithFile(path)}.")
    }
    return path
}

def problemWithFile(path) {
    if (!path.exists() || path.isDirectory()) {
        return "there is no file ${path.toUriString()}"
    }
    // Nextflow hands a dollar sign in a path to the shell, unescaped.
    return path.toString() =~ /[$\n]/ ? "Nextflow cannot stage ${path}, since its path has a \$ or a line break; rename it" : null
}

def quoted(value) {
    return "'" + value.toString().replace("'", "'\\''") + "'"
}

def flag(name, text) {
    return "--${name.replace('_', '-')}=${quoted(text)}".toString()
}

// The flags for a group's values, leaving out files. `values` overrides the parameters.
def flags(group, values = [:]) {
    def declared = groups()[group]['properties'].findAll { _name, each -> each.format != 'file-path' }
    def words = declared.collect { name, each ->
        def text = values.containsKey(name) ? values[name] : given(name)
        if (each.type == 'boolean' && !group.startsWith('method_')) {
            return text == 'true' ? "--${name.replace('_', '-')}" : null
        }
        return text ? flag(name, text) : null
    }
    return words.findAll().join(' ')
}

// The entries of --method, such as 'elim' or 'weight:ratio=log'.
def methods() {
    def parts = given('method')?.tokenize(',')?.collect { each -> each.trim() } ?: []
    def last = parts.findIndexOf { part -> takesTheRest(part) }
    def named = last < 0 ? parts : parts.take(last) + [parts.drop(last).join(',')]
    if (named.toUnique().size() < named.size()) {
        error('--method names a method twice; name a variant as METHOD:OPTION=VALUE.')
    }
    return named
}

// An option whose default is a list, such as combined:methods=, takes the rest of --method.
def takesTheRest(method) {
    def options = method.tokenize(':').drop(1).collect { each -> each.tokenize('=').first().replace('-', '_') }
    return options.any { name -> declarations()[methodName(method) + '_' + name]?.get('default').toString().contains(',') }
}

def methodName(method) {
    return method.tokenize(':').first()
}

// The flags of a task that runs these methods; with none, it runs the default.
def analysisFlags(chosen, values = [:]) {
    def withOptions = groups().keySet().findAll { group -> group.startsWith('method_') && flags(group) }
    def groupsOf = { entries -> entries.collect { method -> 'method_' + methodName(method) } }
    def unused = methods() ? withOptions - groupsOf.call(methods()) : []
    if (unused) {
        error("Options of ${unused.first() - 'method_'} are given, but it is not in --method.")
    }
    def own = withOptions.findAll { group -> !chosen || group in groupsOf.call(chosen) }
    def shared = flags('analysis_options', values + [method: chosen.join(',')])
    return ([shared] + own.collect { group -> flags(group) }).join(' ').trim()
}

// The image for a task that runs these methods.
def containerFor(chosen) {
    def images = (given('method_containers')?.tokenize(',') ?: []).collectEntries { entry ->
        def parts = entry.split('=', 2).collect { part -> part.trim() }
        if (parts.size() < 2 || !methods().any { method -> methodName(method) == parts[0] }) {
            error("--method_containers takes METHOD=IMAGE for methods in --method, not '${entry}'.")
        }
        [parts[0], parts[1]]
    }
    def needed = chosen.collect { method -> images[methodName(method)] }.findAll().unique()
    if (needed.size() > 1) {
        error('An analysis runs all methods in one task; build one image that has all their plugins.')
    }
    return needed ? needed.first() : params.container
}

def helpText() {
    def sections = groups().values().collect { group ->
        def lines = group['properties'].collect { name, each ->
            def choices = each['enum'] ? " One of ${each['enum'].join(', ')}." : ''
            def usual = each['default'] ? "  [default: ${each['default']}]" : ''
            "  --${name.padRight(24)} ${each.description}${choices}${usual}"
        }
        "${group.title}\n${lines.join('\n')}"
    }
    return sections.join('\n\n')
}

// --subset is a file to stage, or the name of one of the ontology's own subsets.
def subsetInput() {
    def text = given('subset')
    return text && !file(text, glob: false).exists() ? [file: [], args: ' ' + flag('subset', text)] : [file: fileParameter('subset'), args: '']
}
