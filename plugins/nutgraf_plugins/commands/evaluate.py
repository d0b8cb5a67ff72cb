from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from itertools import product

import nutgraf
from nutgraf import Corpus, Pipeline, Summary, cli
from nutgraf.settings import SUMMARY_STAGES
from nutgraf_plugins.learning import evaluation
from nutgraf_plugins.learning.records import Record, add_record_arguments, read_records, source_of

_Agreement = dict[str, float]


class Evaluate:
    """Score pipelines against your reference summaries, key points or keywords.

    Each line of DATA is a JSON object with "text" (or "documents"), labels, and perhaps "format"
    and "query". Each kind of label has its score: ROUGE for "references", recall for "points", F1
    for "keywords" and precision for "accepted". The range is a 95% bootstrap interval. Repeat a
    stage to compare: every combination gets a row.

    examples:
      nutgraf evaluate articles.jsonl.gz -n 3 --ranker auto --ranker lead --ranker lexrank
      nutgraf evaluate tagged.jsonl --part test --extractor auto --extractor yake --json
    """

    @nutgraf.hookimpl
    def add_arguments(self, parser: ArgumentParser) -> ArgumentParser:
        add_record_arguments(parser)
        cli.add_budget_arguments(parser)
        cli.add_input_arguments(parser, with_files=False)
        for stage in (*SUMMARY_STAGES, "extractor"):
            parser.add_argument(
                f"--{stage}", dest=f"{stage}_choices", action="append", metavar="NAME"
            )
        parser.add_argument("--count", type=int, metavar="N", help="keywords a text (default 10)")
        cli.add_control_arguments(parser)
        parser.add_argument("--no-query", action="store_true", help="ignore the records' queries")
        parser.add_argument("--json", action="store_true", help="print one object a line")
        return parser

    @nutgraf.hookimpl
    def run_command(self, arguments: Namespace) -> int:
        # All are read first, so that a bad record does not stop a long run halfway.
        sets = [(path, read_records(path, arguments.part)) for path in arguments.data]
        for path, records in sets:
            for labels, name, rows in _agreements(records, arguments):
                score = evaluation.estimate([row["score"] for row in rows])
                means = {key: sum(row[key] for row in rows) / len(rows) for key in rows[0]}
                if arguments.json:
                    about = {"data": str(path), "labels": labels, "pipeline": name}
                    interval = {"low": score.low, "high": score.high}
                    cli.print_json({**about, "records": len(rows), **means, **interval})
                    continue
                mean, low, high = (f"{100 * value:.1f}" for value in score)
                details = [path.name, f"{len(rows)} records with {labels}"]
                if labels == "points":
                    details += [f"{key} {100 * means[key]:.1f}" for key in ("first", "waste")]
                cli.print_line(f"{mean:>5}  [{low}, {high}]  {name}  ({', '.join(details)})")
        return 0


def _agreements(
    records: list[Record], arguments: Namespace
) -> Iterator[tuple[str, str, list[_Agreement]]]:
    """For each kind of label and each pipeline: their names, and the agreement on each record."""
    budget, options = cli.budget_from(arguments), cli.keyword_options_from(arguments)
    count = options.get("count", 10)
    summarizers = _pipelines(SUMMARY_STAGES, arguments)
    extractors = _pipelines(("extractor",), arguments)

    def read(pipeline: Pipeline, record: Record) -> Corpus:
        return pipeline.tokenize(source_of(record), format=record.get("format"))

    def summary(pipeline: Pipeline, record: Record) -> Summary:
        query = None if arguments.no_query else record.get("query")
        return pipeline.summarize(read(pipeline, record), budget=budget, query=query)

    def keywords(pipeline: Pipeline, record: Record) -> list[str]:
        return [each.text for each in pipeline.keywords(read(pipeline, record), **options)]

    def with_references(pipeline: Pipeline, record: Record) -> _Agreement:
        return evaluation.summary_agreement(summary(pipeline, record).text, record["references"])

    def with_points(pipeline: Pipeline, record: Record) -> _Agreement:
        picks = [(sentence.start, sentence.end) for sentence in summary(pipeline, record)]
        return evaluation.point_agreement(picks, record["points"], record.get("fine", []))

    def with_keywords(pipeline: Pipeline, record: Record) -> _Agreement:
        return evaluation.keyword_agreement(keywords(pipeline, record), record["keywords"])

    def with_accepted(pipeline: Pipeline, record: Record) -> _Agreement:
        return evaluation.tag_agreement(keywords(pipeline, record), record["accepted"], count)

    for labels, pipelines, agreement in (
        ("references", summarizers, with_references),
        ("points", summarizers, with_points),
        ("keywords", extractors, with_keywords),
        ("accepted", extractors, with_accepted),
    ):
        if labelled := [record for record in records if record.get(labels)]:
            for name, pipeline in pipelines:
                yield labels, name, [agreement(pipeline, record) for record in labelled]


def _pipelines(stages: tuple[str, ...], arguments: Namespace) -> list[tuple[str, Pipeline]]:
    base, found = cli.pipeline_from(arguments), []
    choices = [getattr(arguments, f"{stage}_choices") or [getattr(base, stage)] for stage in stages]
    for names in product(*choices):
        chosen = {stage: name for stage, name in zip(stages, names, strict=True) if name}
        label = " ".join(f"{stage}={name}" for stage, name in chosen.items()) or "default"
        found.append((label, base.replace(**chosen)))
    return found
