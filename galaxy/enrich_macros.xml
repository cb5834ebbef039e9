<macros>
    <xml name="background" tokens="selected">
        <conditional name="background">
            <param name="source" type="select" label="@LABEL:background@" help="The genes that could have been in your list. With too wide a background, terms that merely describe your tissue look significant.">
                <yield name="option"/>
                <option value="file" selected="@SELECTED@">A list of all genes that were measured</option>
                <option value="all">Every annotated gene of the organism</option>
            </param>
            <yield name="when"/>
            <when value="file">
                <param name="genes" argument="--background" type="data" format="@TABLE_FORMATS@" label="Genes that were measured"/>
            </when>
            <when value="all"/>
        </conditional>
    </xml>
    <xml name="table">
        <param name="dataset" argument="--table" type="data" format="@TABLE_FORMATS@" label="@LABEL:table@" help="The whole, unfiltered result of DESeq2, edgeR or limma, or the markers of Seurat or scanpy."/>
    </xml>
    <xml name="several" tokens="argument,label">
        <param name="datasets" argument="@ARGUMENT@" type="data" format="@TABLE_FORMATS@" multiple="true" label="@LABEL@" help="Choose several datasets, or press the folder button for a collection. Each is analysed under its name, and one report compares them."/>
    </xml>
    <xml name="columns" tokens="kind">
        <section name="columns" title="Columns, clusters and sheets" expanded="false">
            <expand macro="@KIND@_fields"/>
        </section>
    </xml>
    <xml name="for_tables">
        <expand macro="cutoff_fields"/>
        <expand macro="background" selected="false">
            <token name="option">
                <option value="table" selected="true">The genes that the table tested</option>
            </token>
            <token name="when">
                <when value="table"/>
            </token>
        </expand>
        <expand macro="columns" kind="table"/>
        <expand macro="methods" statistic="fisher"/>
    </xml>
    <xml name="for_lists" tokens="kind">
        <expand macro="background" selected="true"/>
        <expand macro="columns" kind="@KIND@"/>
        <expand macro="methods" statistic="fisher"/>
    </xml>
    <xml name="methods" tokens="statistic">
        <expand macro="@STATISTIC@_method"/>
        <repeat name="methods" title="Further method" help="To compare its findings with those of the first.">
            <expand macro="@STATISTIC@_method"/>
        </repeat>
    </xml>
    <xml name="wanted" tokens="output">
        <filter>output["purpose"] == "read" and "@OUTPUT@" in (output["files"] or [])</filter>
    </xml>

    <!-- A changed option becomes part of the method's label, as in weight:ratio=log, so that
         variants can run side by side. Free text may hold commas, so it goes by its flag. -->
    <token name="@METHODS@"><![CDATA[
#set $declared = []
@DECLARE_OPTIONS@
#set $labels = []
#set $flags = {}
#for $entry in [$input] + list($input.methods)
    #set $label = str($entry.choice.method)
    #for $owner, $option, $flag, $default in $declared
        #if $owner == str($entry.choice.method)
            #set $value = str($entry.choice.options[$option])
            #set $value = $default if $value in ('', 'None') else $value
            #if $flag and $flags.setdefault($flag, $value) != $value
                #silent $problems.append('%s takes one value for all of its variants' % $flag)
            #elif not $flag and $value != $default
                #set $label += ':%s=%s' % ($option, $value)
            #end if
        #end if
    #end for
    #if $label not in $labels
        #silent $labels.append($label)
    #end if
#end for
--method ${shlex.quote(','.join($labels))}
#for $flag, $value in $flags.items()
    #if $value
        $flag=${shlex.quote($value)}
    #end if
#end for
    ]]></token>

    <xml name="test_method" tokens="name">
        <conditional name="choice">
            <param name="method" value="@NAME@"/>
            <yield/>
        </conditional>
    </xml>
    <xml name="test_measured">
        <conditional name="background">
            <param name="source" value="file"/>
            <param name="genes" value="measured.txt" ftype="txt"/>
        </conditional>
    </xml>
    <xml name="test_few_outputs">
        <conditional name="output">
            <param name="purpose" value="read"/>
            <param name="files" value="mapping"/>
        </conditional>
    </xml>
    <xml name="has_finding" tokens="study,method,term">
        <has_line_matching expression="@STUDY@\t@METHOD@\tBP\tGO:\d+\t@TERM@\t1\t[^\t]+\ttrue\t.*"/>
    </xml>
</macros>
