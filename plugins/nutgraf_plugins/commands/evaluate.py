from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from itertools import product

import nutgraf
from nutgraf import Pipeline, cli
from nutgraf_plugins.learning.evaluation import estimate, keyword_agreement, summary_agreement
from nutgraf_plugins.learning.records import Record, add_record_arguments, read_records, source_of

_SUMMARY_STAGES = ("similarity", "ranker", "selector")
_STAGES = (*_SUMMARY_STAGES, "extractor")


class Evaluate:
    """Score pipelines against your reference summaries or keywords.

    Each line of DATA is a JSON object with "text" (or "documents"), "references" or "keywords",
    and perhaps "query". Repeat a stage to compare: every combination gets a row. A summary's
    score is the mean of ROUGE-1 and ROUGE-2 F1, and that of keywords is F1; the range is a 95%
    bootstrap interval.

    examples:
      nutgraf evaluate articles.jsonl.gz -n 3 --ranker auto --ranker lead --ranker lexrank
      nutgraf evaluate tagged.jsonl --part test --extractor auto --extractor yake --json
    """

    @nutgraf.hookimpl
    def add_arguments(self, parser: ArgumentParser) -> ArgumentParser:
        add_record_arguments(parser)
        cli.add_budget_arguments(parser)
        cli.add_input_arguments(parser, with_files=False)
        for stage in _STAGES:
            parser.add_argument(
                f"--{stage}", dest=f"{stage}_choices", action="append", metavar="NAME"
            )
        parser.add_argument("--count", type=int, metavar="N", help="keywords a text (default 10)")
        parser.add_argument("--no-query", action="store_true", help="ignore the records' queries")
        parser.add_argument("--json", action="store_true", help="print one object a line")
        return parser

    @nutgraf.hookimpl
    def run_command(self, arguments: Namespace) -> int:
        for path in arguments.data:
            records = read_records(path, arguments.part)
            for name, rows in _agreements(records, arguments):
                score = estimate([row["score"] for row in rows])
                means = {key: sum(row[key] for row in rows) / len(rows) for key in rows[0]}
                if arguments.json:
                    described = {"data": str(path), "pipeline": name, "records": len(rows)}
                    cli.print_json({**described, **means, "low": score.low, "high": score.high})
                else:
                    mean, low, high = (f"{100 * value:.1f}" for value in score)
                    about = f"{path.name}, {len(rows)} records"
                    cli.print_line(f"{mean:>5}  [{low}, {high}]  {name}  ({about})")
        return 0


def _agreements(
    records: list[Record], arguments: Namespace
) -> Iterator[tuple[str, list[dict[str, float]]]]:
    """Each pipeline's name, and how its result agrees with each record."""
    budget, count = cli.budget_from(arguments), cli.settings_from(arguments).get("count", 10)

    def of_summary(pipeline: Pipeline, record: Record) -> dict[str, float]:
        query = None if arguments.no_query else record.get("query")
        summary = pipeline.summarize(source_of(record), budget=budget, query=query)
        return summary_agreement(summary.text, record["references"])

    def of_keywords(pipeline: Pipeline, record: Record) -> dict[str, float]:
        found = pipeline.keywords(source_of(record), count=count)
        return keyword_agreement([keyword.text for keyword in found], record["keywords"])

    jobs = ("references", _SUMMARY_STAGES, of_summary), ("keywords", ("extractor",), of_keywords)
    for field, stages, agreement in jobs:
        if labelled := [record for record in records if record.get(field)]:
            for name, pipeline in _pipelines(stages, arguments):
                yield name, [agreement(pipeline, record) for record in labelled]


def _pipelines(stages: tuple[str, ...], arguments: Namespace) -> list[tuple[str, Pipeline]]:
    base, found = cli.pipeline_from(arguments), []
    choices = [getattr(arguments, f"{stage}_choices") or [getattr(base, stage)] for stage in stages]
    for names in product(*choices):
        chosen = {stage: name for stage, name in zip(stages, names, strict=True) if name}
        label = " ".join(f"{stage}={name}" for stage, name in chosen.items()) or "default"
        found.append((label, base.replace(**chosen)))
    return found
