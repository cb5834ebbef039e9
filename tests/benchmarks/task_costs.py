"""What a Nextflow task costs, for docs/nextflow.md: CPU time and peak memory, on human GO."""

import argparse
import os
import random
import resource
import tempfile
from pathlib import Path

from whole_process import measure

import ontosift

EXAMPLE = ontosift.example_data()
INDEX = ["--index", EXAMPLE.human_index]
SCENARIOS = 6  # of lu2008
FEW, MANY = 1, 101  # replicates, or samples


def cost(*args):
    """CPU seconds, which other work on the machine changes little, and megabytes."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    megabytes = measure("ontosift", *args).megabytes
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, megabytes


def show(task, command, few, many, lists_each=1, output=None):
    """Run `command` at two sizes: the slope is a list's cost, and the rest is the task's."""
    cost(*command(few))  # compiles the kernels
    (short, _), (long, megabytes) = cost(*command(few)), cost(*command(many))
    each = (long - short) / ((many - few) * lists_each)
    fixed = short - each * few * lists_each
    size = f"{Path(output).stat().st_size / (many * lists_each) / 1000:,.1f}" if output else ""
    cells = [task, f"{fixed:.1f}", f"{1000 * each:,.1f}", size, f"{megabytes:,.0f}"]
    print(f"| {' | '.join(cells)} |", flush=True)


def simulate(replicates):
    return ["simulate", *INDEX, "--replicates", replicates, "-o", replicates]


def benchmark(method):
    def enrich(replicates):
        lists = ["--lists", f"{replicates}/lists.gmt", "--background", "all", "--namespace", "BP"]
        output = f"{replicates}/{method}.tsv"
        return ["enrich", *INDEX, *lists, "--method", method, "--brief", "-o", output]

    def evaluate(replicates):
        tables = ["--truth", f"{replicates}/truth.tsv", "--results", f"{replicates}/{method}.tsv"]
        return ["evaluate", *INDEX, *tables, "-o", "evaluation"]

    show(f"enrich, {method}", enrich, FEW, MANY, SCENARIOS, f"{MANY}/{method}.tsv")
    show(f"evaluate, {method}", evaluate, FEW, MANY, SCENARIOS)


def batch(count):
    """Samples that each have a background of their own, with every default."""
    study, measured = set(EXAMPLE.study.read_text().split()), EXAMPLE.background.read_text().split()
    lines = []
    for number in range(count):
        own = random.Random(number).sample(measured, len(measured) * 9 // 10)
        Path(f"{number}.background").write_text("\n".join(own))
        Path(f"{number}.genes").write_text("\n".join(gene for gene in own if gene in study))
        lines.append(f"--genes {number}.genes --background {number}.background -o {number}.tsv")
    Path("samples").write_text("\n".join(lines))
    return ["batch", *INDEX, "samples"]


def merge(count):
    tables = [f"{number}.tsv" for number in range(count)]
    return ["merge", *tables, "-o", f"merged{count}.tsv", "--multiqc", "summary_mqc.json"]


def report(replicates):
    table = Path(f"{replicates}/full.tsv")
    if not table.exists():
        lists = ["--lists", f"{replicates}/lists.gmt", "--background", "all"]
        cost("enrich", *INDEX, *lists, "--method", "classic", "-o", table)
    return ["report", *INDEX, "--results", table, "-o", "report.html"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ontology", type=os.path.abspath, help="to measure prepare too")
    parser.add_argument("--annotations", type=os.path.abspath)
    given = parser.parse_args()
    print("| Task | Start, s | A list, ms | Output of a list, kB | Peak memory, MB |")
    print("|---|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        if given.ontology:
            sources = ["--ontology", given.ontology, "--annotations", given.annotations]
            seconds, megabytes = cost("prepare", *sources, "-o", "index.npz")
            print(f"| prepare | {seconds:.1f} | | | {megabytes:,.0f} |")
        show("batch, sift", batch, FEW, MANY)
        show("merge", merge, FEW, MANY, output=f"merged{MANY}.tsv")
        show("simulate", simulate, FEW, MANY, SCENARIOS, f"{MANY}/lists.gmt")
        for method in ("sift", "mgsa", "gengo", "elim"):
            benchmark(method)
        show("report", report, FEW, MANY, SCENARIOS)


if __name__ == "__main__":
    main()
