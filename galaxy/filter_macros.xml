<macros>
    <xml name="evidence_codes" tokens="label">
        <param name="codes" type="select" multiple="true" optional="false" label="@LABEL@">
            <option value="IEA">Electronic, not reviewed (IEA)</option>
            <option value="EXP,IDA,IPI,IMP,IGI,IEP">Experiments (EXP, IDA, IPI, IMP, IGI, IEP)</option>
            <option value="HTP,HDA,HMP,HGI,HEP">High-throughput experiments (HTP, HDA, HMP, HGI, HEP)</option>
            <option value="IBA,IBD,IKR,IRD">Phylogeny (IBA, IBD, IKR, IRD)</option>
            <option value="ISS,ISO,ISA,ISM,IGC,RCA">Computation, reviewed (ISS, ISO, ISA, ISM, IGC, RCA)</option>
            <option value="TAS,NAS,IC">Statements by authors and curators (TAS, NAS, IC)</option>
        </param>
    </xml>
    <xml name="filters">
        <section name="filters" title="Which annotations to use" expanded="false">
            <conditional name="evidence">
                <param name="rule" type="select" label="Evidence" help="Annotations marked NOT or ND are always left out.">
                    <option value="all" selected="true">Use every kind</option>
                    <option value="--exclude-evidence">Leave out some kinds</option>
                    <option value="--evidence">Use only some kinds</option>
                </param>
                <when value="all"/>
                <when value="--exclude-evidence">
                    <expand macro="evidence_codes" label="Leave out"/>
                </when>
                <when value="--evidence">
                    <expand macro="evidence_codes" label="Use only"/>
                </when>
            </conditional>
            <param argument="--exclude-qualifiers" type="select" multiple="true" optional="true" label="Leave out indirect annotations">
                <option value="contributes_to">contributes to</option>
                <option value="colocalizes_with">colocalizes with</option>
                <option value="acts_upstream_of,acts_upstream_of_positive_effect,acts_upstream_of_negative_effect">acts upstream of</option>
                <option value="acts_upstream_of_or_within,acts_upstream_of_or_within_positive_effect,acts_upstream_of_or_within_negative_effect">acts upstream of or within</option>
            </param>
            <param argument="--relations" type="select" label="A term's genes also count for the terms that it">
                <option value="is_a,part_of" selected="true">is a kind of, or is part of</option>
                <option value="is_a">is a kind of</option>
                <option value="is_a,part_of,regulates">is a kind of, is part of, or regulates</option>
            </param>
            <yield/>
        </section>
    </xml>
    <token name="@FILTERS@"><![CDATA[
$flags($filters)
#if $filters.evidence.rule != 'all'
    $filters.evidence.rule '$filters.evidence.codes'
#end if
    ]]></token>
</macros>
