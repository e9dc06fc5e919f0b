"""`./run benchmark`: it does not use the installation's database, so it is not a management command."""

from argparse import ArgumentParser
from importlib import import_module

from rich.console import Console

from kbqa.evaluation import datasets, results

# A job is a module with `run(data)`, as a suite is: see `kbqa.evaluation`.
JOBS = {
    "crowd": "benchmarks.crowd",
    "doors": "benchmarks.doors",
    "essays": "benchmarks.essay_check",
    "faults": "benchmarks.faults",
    "graph": "benchmarks.graph_question",
    "growth": "benchmarks.growth",
    "limits": "benchmarks.limits",
    "memory": "benchmarks.memory",
    "passages": "benchmarks.passage_search",
    "names": "benchmarks.names_index",
    "reading": "benchmarks.reading",
    "summaries": "benchmarks.summaries",
    "throughput": "benchmarks.throughput",
}


def main() -> None:
    parser = ArgumentParser("./run benchmark", description="Time Svod beside its peers.")
    parser.add_argument("jobs", nargs="*", metavar="JOB", help=f"{', '.join(JOBS)}; default: all")
    datasets.add_options(parser)
    parser.add_argument("--essays", type=datasets.positive, metavar="N", help="how many essays to time; default: 20")
    options = vars(parser.parse_args())
    if unknown := set(options["jobs"]) - set(JOBS):
        parser.error(f"no such job: {', '.join(sorted(unknown))}. Choose from: {', '.join(JOBS)}")
    progress, missing = Console(stderr=True, markup=False), []
    jobs = options["jobs"] or list(JOBS)
    for job in jobs:
        progress.print(f"Timing {job}…")
        limit = options["essays"] if job == "essays" and options["essays"] else options["limit"]
        try:
            rows = list(import_module(JOBS[job]).run(datasets.from_options({**options, "limit": limit})))
        except FileNotFoundError as error:
            progress.print(f"{job}: a set is missing: {error}")
            missing.append(job)
            continue
        if options["as_json"]:
            print(*map(results.json_line, rows), sep="\n", flush=True)
        else:
            results.show(rows, Console(width=120))
    # With no job named, those whose sets the folder lacks are only skipped.
    if missing and (options["jobs"] or missing == jobs):
        parser.exit(2)


if __name__ == "__main__":
    main()
