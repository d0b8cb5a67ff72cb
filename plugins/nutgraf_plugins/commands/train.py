from argparse import ArgumentParser, Namespace
from pathlib import Path

import nutgraf
from nutgraf import UsageError, cli, stored
from nutgraf_plugins.learning.records import add_record_arguments, read_records


class Train:
    """Fit a ranker on your reference summaries or key points, or an extractor on your keywords.

    Each line of DATA is a JSON object with "text" (or "documents"), and labels:
    "references" or "points" for a ranker, "keywords" or "accepted" for an extractor.

    examples:
      nutgraf train minutes.jsonl --part train -o minutes.model
      nutgraf summarize monday.txt --ranker auto:model=minutes.model
      nutgraf train tagged.jsonl.gz --extractor auto -o tags.model
    """

    @nutgraf.hookimpl
    def add_arguments(self, parser: ArgumentParser) -> ArgumentParser:
        add_record_arguments(parser)
        parser.add_argument("-o", "--output", type=Path, required=True, metavar="MODEL")
        cli.add_input_arguments(parser, with_files=False)
        cli.add_stage_arguments(parser, "ranker", "extractor")
        return parser

    @nutgraf.hookimpl
    def run_command(self, arguments: Namespace) -> int:
        if arguments.ranker and arguments.extractor:
            raise UsageError("train a ranker or an extractor, not both at once")
        records = [each for path in arguments.data for each in read_records(path, arguments.part)]
        summaries = any(record.get("references") or record.get("points") for record in records)
        stage = (
            "ranker" if arguments.ranker or (summaries and not arguments.extractor) else "extractor"
        )
        stored.check_output(arguments.output, stage, arguments.data)
        name = (getattr(arguments, stage) or "auto").partition(":")[0]
        pipeline = cli.pipeline_from(arguments).replace(**{stage: getattr(arguments, stage)})
        path = pipeline.train(stage, records, arguments.output)
        cli.report(f"fitted on {len(records)} records; use it with --{stage} {name}:model={path}")
        return 0
