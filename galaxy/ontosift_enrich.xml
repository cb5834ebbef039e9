<tool id="ontosift_enrich" name="ontosift enrich" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>finds the few Gene Ontology (GO) terms that explain your genes</description>
    <macros>
        <import>macros.xml</import>
        <import>enrich_macros.xml</import>
    </macros>
    <expand macro="edam"/>
    <expand macro="requirements"/>
    <command detect_errors="exit_code" oom_exit_code="137"><![CDATA[
@HELPERS@
#set $problems = []
#set $kind = str($input.kind)
#set $wanted = str($output.files).split(',') if $output.purpose == 'read' else []

#capture arguments
@INDEX@
#if $kind in ('tables', 'gene_lists')
    $each_by_name('--table' if $kind == 'tables' else '--genes', $input.datasets)
#else
    --${kind.replace('ranked_', '')} $link($input.dataset)
    #if $kind != 'lists' and not $advanced.name
        --name=${shlex.quote($stem($input.dataset))}
    #end if
#end if
#if $kind == 'ranked_table'
    --statistic ks
#end if
$flags($input) $flags($input.columns) $flags($advanced)
#if 'background' in $input
    #if $input.background.source == 'file'
        --background $link($input.background.genes)
    #elif $input.background.source == 'all'
        --background all
    #end if
#end if
#if $bias.source == 'file'
    --covariates $link($bias.covariates)
#elif $bias.source == 'none'
    --covariates none
#end if
$each_by_name('--sets', $sets)
@METHODS@
#end capture

#for $problem in $problems
    echo 'ontosift: error: $problem' >&2 && exit 2;
#end for
@MAKE_LINKS@
ontosift enrich $arguments
#if $namespace
    ## Sets that are given here are always analysed.
    #set $stems = [$stem($dataset) for $dataset in $sets if $dataset]
    --namespace=${shlex.quote(','.join([str($namespace)] + (['sets'] if len($stems) == 1 else $stems)))}
#end if
--threads "\${GALAXY_SLOTS:-1}"
-o results.tsv --record record.json
#if $output.purpose == 'evaluate'
    --brief
#else
    --findings findings.tsv --top ${str($output.details.top) or 'all'}
#end if
#if 'mapping' in $wanted
    --mapping mapping.tsv
#end if
#if 'xlsx' in $wanted
    --xlsx results.xlsx
#end if
#if 'page' in $wanted
    --report report.html
#end if
#if 'report' in $wanted
    --pdf report.pdf
#end if
#if 'figures' in $wanted
    --figures figures --figure-format $output.details.figure_format
#end if
    ]]></command>
    <expand macro="environment"/>
    <inputs>
        <expand macro="index"/>
        <conditional name="input">
            <param name="kind" type="select" label="Your genes are in">
                <option value="table" selected="true">A table from DESeq2, edgeR, limma, Seurat or scanpy</option>
                <option value="tables">Several such tables, or a collection, for one report</option>
                <option value="genes">A list of genes</option>
                <option value="gene_lists">Several lists, or a collection, for one report</option>
                <option value="lists">Several lists, in one GMT file</option>
                <option value="ranked_table">A table from DESeq2, edgeR or limma, ranked with no cutoff</option>
                <option value="scores">A table of all genes and a score, ranked with no cutoff</option>
            </param>
            <when value="table">
                <expand macro="table"/>
                <expand macro="for_tables"/>
            </when>
            <when value="tables">
                <expand macro="several" argument="--table" label="@LABEL:table@s"/>
                <expand macro="for_tables"/>
            </when>
            <when value="genes">
                <param name="dataset" argument="--genes" type="data" format="@TABLE_FORMATS@" label="@LABEL:genes@" help="One on each line, or a table of genes and their clusters."/>
                <expand macro="for_lists" kind="genes"/>
            </when>
            <when value="gene_lists">
                <expand macro="several" argument="--genes" label="@LABEL:genes@"/>
                <expand macro="for_lists" kind="genes"/>
            </when>
            <when value="lists">
                <param name="dataset" argument="--lists" type="data" format="@TABLE_FORMATS@" label="@LABEL:lists@" help="On each line, between tabs: a list's name, a description, and its genes. The report compares the lists."/>
                <expand macro="for_lists" kind="lists"/>
            </when>
            <when value="ranked_table">
                <expand macro="table"/>
                <expand macro="columns" kind="table"/>
                <expand macro="methods" statistic="ks"/>
            </when>
            <when value="scores">
                <param name="dataset" argument="--scores" type="data" format="@TABLE_FORMATS@" label="@LABEL:scores@" help="Two columns, with every gene that was measured."/>
                <param argument="--score-order" type="select" label="@LABEL:score_order@">
                    <option value="default" selected="true">Scores far from 0, up or down, such as t statistics</option>
                    <option value="low">Low scores, such as p-values</option>
                    <option value="high">High scores</option>
                </param>
                <expand macro="columns" kind="scores"/>
                <expand macro="methods" statistic="ks"/>
            </when>
        </conditional>
        <conditional name="bias">
            <param name="source" type="select" label="@LABEL:covariates@" help="What makes a gene more likely to be chosen, whatever its function. The methods sift and goseq correct for it.">
                <option value="default" selected="true">The mean expression, if the table has it</option>
                <option value="file">From a dataset, such as the genes' lengths</option>
                <option value="none">None</option>
            </param>
            <when value="default"/>
            <when value="file">
                <param argument="--covariates" type="data" format="@TABLE_FORMATS@,gtf,gtf.gz" label="A table of genes and numbers, or a GTF"/>
            </when>
            <when value="none"/>
        </conditional>
        <expand macro="sets"/>
        <param argument="--namespace" type="select" multiple="true" optional="true" display="checkboxes" label="@LABEL:namespace@" help="With none ticked, all are analysed.">
            <option value="BP">Biological process</option>
            <option value="MF">Molecular function</option>
            <option value="CC">Cellular component</option>
            <option value="Reactome">Reactome's pathways, if the index has them</option>
        </param>
        <conditional name="output">
            <param name="purpose" type="select" label="Results for">
                <option value="read" selected="true">Reading: the findings, and more</option>
                <option value="evaluate">Benchmarking: every term's score, for 'ontosift evaluate'</option>
            </param>
            <when value="read">
                <param name="files" type="select" multiple="true" optional="true" display="checkboxes" label="Besides the findings and all terms, write" help="Galaxy shows a web page only as its source, unless its admin allows this tool's pages. Download the page to read it.">
                    <option value="report" selected="true">A report (PDF)</option>
                    <option value="mapping" selected="true">What became of each gene id</option>
                    <option value="figures" selected="true">The figures, as separate files</option>
                    <option value="page">The report as a web page, with a table to search</option>
                    <option value="xlsx">The table as an Excel workbook</option>
                    <option value="record">A record of versions, options and checksums</option>
                </param>
                <section name="details" title="Output options" expanded="false">
                    <param argument="--top" type="integer" value="100" min="0" optional="true" label="@LABEL:top@" help="0 keeps only the significant terms. Empty keeps every term."/>
                    <param argument="--figure-format" type="select" label="Format of the separate figures">
                        <expand macro="figure_formats"/>
                    </param>
                </section>
            </when>
            <when value="evaluate"/>
        </conditional>
        <section name="advanced" title="Advanced options" expanded="false">
            <expand macro="enrich_fields"/>
        </section>
    </inputs>
    <outputs>
        <collection name="figures" type="list" label="${tool.name} on ${on_string}: Figures">
            <expand macro="wanted" output="figures"/>
            <discover_datasets pattern="(?P&lt;name&gt;.+)\.(?P&lt;ext&gt;pdf|png|svg)$" directory="figures"/>
        </collection>
        <data name="record" format="json" from_work_dir="record.json" label="${tool.name} on ${on_string}: Run record">
            <expand macro="wanted" output="record"/>
        </data>
        <data name="mapping" format="tabular" from_work_dir="mapping.tsv" label="${tool.name} on ${on_string}: Gene ids">
            <expand macro="wanted" output="mapping"/>
        </data>
        <data name="xlsx" format="xlsx" from_work_dir="results.xlsx" label="${tool.name} on ${on_string}: Workbook">
            <expand macro="wanted" output="xlsx"/>
        </data>
        <data name="results" format="tabular" from_work_dir="results.tsv" label="${tool.name} on ${on_string}: All terms (a wide table, to download)"/>
        <data name="page" format="html" from_work_dir="report.html" label="${tool.name} on ${on_string}: Web page (download it)">
            <expand macro="wanted" output="page"/>
        </data>
        <data name="report" format="pdf" from_work_dir="report.pdf" label="${tool.name} on ${on_string}: Report">
            <expand macro="wanted" output="report"/>
        </data>
        <!-- The last output stands first in the history. -->
        <data name="findings" format="tabular" from_work_dir="findings.tsv" label="${tool.name} on ${on_string}: Findings">
            <filter>output["purpose"] == "read"</filter>
        </data>
    </outputs>
    <tests>
        <!-- The form as it opens, on the table of Galaxy's DESeq2, which has no header. -->
        <test expect_num_outputs="5">
            <expand macro="test_index"/>
            <conditional name="input">
                <param name="kind" value="table"/>
                <param name="dataset" value="deseq2.tabular" ftype="tabular"/>
            </conditional>
            <output name="results" ftype="tabular">
                <assert_contents>
                    <expand macro="has_finding" study="deseq2.up" method="\w+" term="DNA replication"/>
                    <expand macro="has_finding" study="deseq2.down" method="\w+" term="B cell activation"/>
                </assert_contents>
            </output>
            <output name="findings" ftype="tabular">
                <assert_contents>
                    <has_line_matching expression="deseq2.up\t.*\tDNA replication\t25\t.{20,200}"/>
                </assert_contents>
            </output>
            <output name="mapping" ftype="tabular">
                <assert_contents>
                    <has_line_matching expression="deseq2.up\t(Gene\d+)\t.*\tused" n="25"/>
                </assert_contents>
            </output>
            <output name="report" ftype="pdf">
                <assert_contents>
                    <has_size min="20k"/>
                </assert_contents>
            </output>
            <output_collection name="figures" type="list">
                <element name="dotplot" ftype="pdf">
                    <assert_contents>
                        <has_size min="2000"/>
                    </assert_contents>
                </element>
            </output_collection>
        </test>
        <!-- A list, a built-in index, and two variants of a method. -->
        <test expect_num_outputs="5">
            <conditional name="index">
                <param name="source" value="built_in"/>
                <param name="entry" value="toy"/>
            </conditional>
            <conditional name="input">
                <param name="kind" value="genes"/>
                <param name="dataset" value="study.txt" ftype="txt"/>
                <expand macro="test_measured"/>
                <expand macro="test_method" name="elim"/>
                <repeat name="methods">
                    <expand macro="test_method" name="elim">
                        <section name="options">
                            <param name="cutoff" value="bonferroni"/>
                        </section>
                    </expand>
                </repeat>
            </conditional>
            <param name="namespace" value="BP"/>
            <conditional name="output">
                <param name="purpose" value="read"/>
                <param name="files" value="page,xlsx,record"/>
            </conditional>
            <section name="advanced">
                <param name="name" value="it's &quot;mine&quot;; $(id)"/>
            </section>
            <output name="results" ftype="tabular">
                <assert_contents>
                    <expand macro="has_finding" study="&quot;it's &quot;&quot;mine&quot;&quot;; \$\(id\)&quot;" method="elim" term="DNA replication"/>
                    <expand macro="has_finding" study="[^\t]+" method="elim:cutoff=bonferroni" term="DNA replication"/>
                    <not_has_text text="kinase activity"/>
                </assert_contents>
            </output>
            <output name="page" ftype="html">
                <assert_contents>
                    <has_text text="DNA replication"/>
                </assert_contents>
            </output>
            <output name="xlsx" ftype="xlsx">
                <assert_contents>
                    <has_archive_member path="xl/workbook.xml"/>
                </assert_contents>
            </output>
            <output name="record" ftype="json">
                <assert_contents>
                    <has_text text="measured.txt"/>
                </assert_contents>
            </output>
        </test>
        <!-- edgeR's table, with ids that only the map knows. -->
        <test expect_num_outputs="3">
            <expand macro="test_index"/>
            <conditional name="input">
                <param name="kind" value="table"/>
                <param name="dataset" value="edger.tabular" ftype="tabular"/>
                <param name="pool_directions" value="true"/>
                <section name="columns">
                    <param name="padj_column" value="FDR"/>
                </section>
                <expand macro="test_method" name="weight"/>
            </conditional>
            <expand macro="test_few_outputs"/>
            <section name="advanced">
                <param name="id_map" value="id_map.tabular" ftype="tabular"/>
            </section>
            <output name="results" ftype="tabular">
                <assert_contents>
                    <has_line_matching expression="edger\tweight\tBP\t.*\t(DNA replication|B cell activation)\t[12]\t.*\ttrue\t.*TOYG.*" n="2"/>
                </assert_contents>
            </output>
        </test>
        <test expect_num_outputs="3">
            <expand macro="test_index"/>
            <conditional name="input">
                <param name="kind" value="scores"/>
                <param name="dataset" value="scores.tabular" ftype="tabular"/>
                <param name="score_order" value="high"/>
            </conditional>
            <expand macro="test_few_outputs"/>
            <output name="results" ftype="tabular">
                <assert_contents>
                    <expand macro="has_finding" study="scores" method="sift" term="DNA replication"/>
                </assert_contents>
            </output>
        </test>
        <!-- Genes of another organism: the message shows the ids and the way out. -->
        <test expect_failure="true" expect_exit_code="1">
            <expand macro="test_index"/>
            <conditional name="input">
                <param name="kind" value="genes"/>
                <param name="dataset" value="other_species.txt" ftype="txt"/>
                <expand macro="test_measured"/>
            </conditional>
            <assert_stderr>
                <has_text_matching expression="ontosift: error: .*YAL000W.*Gene id map"/>
            </assert_stderr>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

It finds the Gene Ontology (GO) terms that explain your genes. The usual enrichment test answers
with hundreds of terms that say the same thing, because GO terms overlap. The methods here take the
overlap into account, and give a short list.

**How to use it**

1. Choose your organism. If the server lacks it, make an index with **ontosift prepare**.
2. Choose your genes. The easiest is the whole result table of DESeq2, edgeR or limma: the tool takes
   the genes that go up and those that go down, and compares each with the genes that were tested.
3. Run it, and open the **Findings** or the **Report**.

With a plain list of genes, you must also give the *background*: all genes that your experiment could
have found, such as those expressed in your samples. A wrong background is the commonest mistake in
enrichment analysis. Choose *every annotated gene* only if any gene could have been in the list.

To compare contrasts, such as a collection of edgeR's tables, choose *Several such tables*. To test
pathways too, give their GMT as *Gene sets*.

**Outputs**

- **Findings**: the answer, a row for each finding, best first. Those that rest on the same genes
  share a ``theme``.
- **Report**: the findings with figures, a check of your input, and a paragraph for your paper's methods.
- **All terms**: also the terms that a finding explains, and those that are not significant, each with
  all of its genes. That makes its rows too tall for Galaxy's viewer, so download it.
- **Gene ids**: whether each of your ids was recognised and used. Look here if the answer surprises you.
- **Figures**: the report's figures, for publication.

====================================== ==========================================================
Column of Findings                     Meaning
====================================== ==========================================================
``study``                              your list; a table gives NAME.up and NAME.down
``hits``, ``top_symbols``              how many of your genes are in the term, and the first ten
``term_size``                          how many background genes are in the term
``fold_enrichment``                    the hits, divided by the number expected by chance
``p_adjusted``                         the usual test's p-value, corrected for many terms
``namespace``                          BP (process), MF (function), CC (component), or your sets
``related_terms``                      how many other terms this finding explains
====================================== ==========================================================

**Methods**

Keep ``sift``, unless you must match another tool: ``classic`` is the test of most GO tools, and
``weight01`` is topGO's default. Please cite the method that you used, as the report does.
@METHOD_HELP@
    ]]></help>
    <expand macro="citations">
        <expand macro="method_citations"/>
    </expand>
</tool>
